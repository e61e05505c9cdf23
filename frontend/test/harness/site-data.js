/** In the page: what Chrome and Firefox do when site data is blocked. */
export function blockSiteData() {
  const get = () => {
    throw new DOMException("Access is denied.", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage", "BroadcastChannel"]) Object.defineProperty(window, name, { get });
}
