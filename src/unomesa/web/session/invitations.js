// On the static site, a table lives on one phone, and its link has a secret by which the others
// find that phone. This is what a device remembers of those links.

import { onDevice } from "./address.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Invitation
 * @property {string} secret
 * @property {{private: JsonWebKey, public: JsonWebKey}} [keys] only on the phone that has the table
 * @property {boolean} [hadGuests] there, once another phone has come
 * @property {string} [host] on the others, whose phone that is
 */

const all = () => recall("invitations", /** @type {Record<string, Invitation>} */ ({}));

/** @param {string} code @returns {Invitation | undefined} */
export const invitationTo = (code) => all()[code];

/** @param {string} code @param {Partial<Invitation>} changes */
export const noteInvitation = (code, changes) =>
  remember("invitations", { ...all(), [code]: { ...all()[code], ...changes } });

/** Whether the table is on another phone. @param {string} code */
export const isElsewhere = (code) => Boolean(invitationTo(code) && !invitationTo(code)?.keys);

/** Whether other devices can come to this table. @param {{code: string}} table */
export const isReachable = ({ code }) => !onDevice || Boolean(invitationTo(code));
