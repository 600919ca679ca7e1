/** The server's `tickwire.api.path`, which it writes into each page. */
export function apiPath(): string {
  return document.querySelector<HTMLMetaElement>('meta[name="tickwire-api-path"]')?.content ?? "/api";
}
