/** The WebAssembly module in lower-case hex. pack.mjs writes the script. */
declare const hex: string;
export default hex;
