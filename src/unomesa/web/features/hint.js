import { api } from "../session/api.js";

/**
 * A move and why, for the decision that is on the screen.
 * @param {import("../session/connection.js").Connection} connection
 * @returns {Promise<import("../session/wire.js").Hint | null>} null if the table has moved on
 */
export async function hint(connection) {
  const decision = () => JSON.stringify(connection.state?.view);
  const asked = decision();
  const advice = await api(`/tables/${connection.code}/hint`, { token: connection.token });
  return decision() === asked ? advice : null;
}
