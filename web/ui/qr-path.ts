import { toSvgPath } from "lean-qr/extras/svg";
import { generate } from "lean-qr/nano";

/** Encode text as a QR code, and return its width in modules and the SVG path of the dark ones. */
export function qrPath(text: string) {
  const code = generate(text);
  return { size: code.size, path: toSvgPath(code) };
}
