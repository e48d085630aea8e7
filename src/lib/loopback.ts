/** Takes a `URL`'s hostname, in which every spelling of an IP address has become the usual one, or a socket's address. */
export function isLoopback(hostname: string): boolean {
  return ["localhost", "[::1]", "::1"].includes(hostname) || /^127(\.\d{1,3}){3}$/.test(hostname);
}
