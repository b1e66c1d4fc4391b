// A module worker for a browser, with no bundler and no import map. It signs what it is sent.
import { SecretKey } from "./node_modules/pqov/dist/index.js";

onmessage = ({ data }) => {
  const key = SecretKey.generate(data.algorithm);
  postMessage({ jwk: key.publicKey.toJWK(), signature: key.sign(data.message) });
};
