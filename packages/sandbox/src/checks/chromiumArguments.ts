/** Keeps Chromium from reaching anything but loopback. */
export const CHROMIUM_ARGUMENTS = [
  '--disable-background-networking',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
