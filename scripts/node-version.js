// Vite's own complaint about an older Node is a missing native module, which misleads.

/** Whether a version is in `engines.node` of package.json. This runs before any package, semver included, is there. */
export function isSupportedNode(version) {
  const [major, minor] = version.split(".").map(Number);
  if (major === 20) return minor >= 19;
  if (major === 22) return minor >= 12;
  return major > 22;
}
