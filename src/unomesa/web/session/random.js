/**
 * Random bytes in hex. Unlike `randomUUID`, `getRandomValues` works over plain http.
 * @param {number} bytes
 */
export const randomHex = (bytes = 16) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
