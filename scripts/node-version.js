// We check the Node version ourselves, because on an old Node, Vite fails with a misleading error about a native
// module.

/**
 * Whether `version` satisfies `engines.node` in package.json. This runs before `npm ci`, so semver is not available.
 */
export function isSupportedNode(version) {
  const [major, minor] = version.split(".").map(Number);
  if (major === 20) return minor >= 19;
  if (major === 22) return minor >= 12;
  return major > 22;
}
