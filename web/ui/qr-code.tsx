import { lazy } from "../app/lazy.js";
import { useLoad } from "./hooks.js";

// Scanners need this many light modules around the code.
const QUIET_ZONE = 4;

/** A link as a QR code. The library loads on demand, and the link is always shown as text too. */
export function QrCode({ link, name }: { link: string; name: string }) {
  const { value: code } = useLoad(
    async () => (await lazy(import("./qr-path.js"))).qrPath(link),
    [link],
  );
  const side = (code?.size ?? 0) + 2 * QUIET_ZONE;
  return (
    <svg class="qr-code" role="img" aria-label={`QR code: ${name}`} viewBox={`0 0 ${side} ${side}`}>
      {code && <path d={code.path} transform={`translate(${QUIET_ZONE} ${QUIET_ZONE})`} />}
    </svg>
  );
}
