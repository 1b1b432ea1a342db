// Every guest has the link, so having it cannot be what makes a phone the host.
//
// The link's secret is the hash of a public key. The host signs the certificate of each connection
// with the private one. A guest who passes that on gains nothing: theirs is another certificate.

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNING = { name: "ECDSA", hash: "SHA-256" };

/** @typedef {{key: JsonWebKey, signature: number[]}} Proof */

/** @param {string} text */
const bytes = (text) => new TextEncoder().encode(text);

/** @param {JsonWebKey} key */
async function secretOf({ x, y }) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes(`${x} ${y}`)));
  const text = btoa(String.fromCharCode(...hash.slice(0, 18)));
  return text.replaceAll("+", "-").replaceAll("/", "_");
}

/** @param {RTCSessionDescription | null} description */
function certificates(description) {
  const found = description?.sdp.toLowerCase().match(/fingerprint:.*\S/g);
  if (!found) throw new Error("a connection has no certificate");
  return bytes([...new Set(found)].join());
}

export async function newKeys() {
  const pair = await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"]);
  /** @param {any} key */
  const written = (key) => crypto.subtle.exportKey("jwk", key);
  const keys = { private: await written(pair.privateKey), public: await written(pair.publicKey) };
  return { keys, secret: await secretOf(keys.public) };
}

/**
 * @param {{private: JsonWebKey, public: JsonWebKey}} keys
 * @param {RTCPeerConnection} connection
 * @returns {Promise<Proof>}
 */
export async function prove(keys, connection) {
  const key = await crypto.subtle.importKey("jwk", keys.private, CURVE, false, ["sign"]);
  const signature = await crypto.subtle.sign(
    SIGNING,
    key,
    certificates(connection.localDescription),
  );
  return { key: keys.public, signature: [...new Uint8Array(signature)] };
}

/** Whether the host is at the other end. @param {string} secret @param {Proof} proof @param {RTCPeerConnection} connection */
export async function proves(secret, proof, connection) {
  try {
    const key = await crypto.subtle.importKey("jwk", proof.key, CURVE, false, ["verify"]);
    const [signature, signed] = [
      Uint8Array.from(proof.signature),
      certificates(connection.remoteDescription),
    ];
    return (
      (await secretOf(proof.key)) === secret &&
      (await crypto.subtle.verify(SIGNING, key, signature, signed))
    );
  } catch {
    return false; // it can be anything that another guest has made up
  }
}
