// Scores the results of all programs with the same code, which is independent of Topodrape's core.

function squaredDistance(a, b) {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += (a[axis] - b[axis]) ** 2;
  return sum;
}

const distancesFrom = (point, others) => Float64Array.from(others, (other) => squaredDistance(point, other));

/** Returns the indices of the `count` smallest distances, and overwrites those distances with infinity. */
function takeNearest(distances, count) {
  return Array.from({ length: count }, () => {
    const at = distances.reduce((best, distance, index) => (distance < distances[best] ? index : best), 0);
    distances[at] = Number.POSITIVE_INFINITY;
    return at;
  });
}

/**
 * Returns the quantization error (the mean distance to the nearest center) and the topographic error (the share of
 * points whose two nearest centers are not neighbors on the lattice).
 */
export function mapErrors(points, centers) {
  const side = Math.sqrt(centers.length);
  let [distance, torn] = [0, 0];
  for (const point of points) {
    const [a, b] = takeNearest(distancesFrom(point, centers), 2);
    distance += Math.sqrt(squaredDistance(point, centers[a]));
    if (Math.abs((a % side) - (b % side)) > 1 || Math.abs(Math.floor(a / side) - Math.floor(b / side)) > 1) torn++;
  }
  return {
    "Quantization error": (distance / points.length).toPrecision(3),
    "Topographic error": (torn / points.length).toFixed(3),
  };
}

/** Computes trustworthiness (Venna and Kaski) with 10 neighbors, averaged over the first 500 points. */
export function trustworthiness(points, embedding) {
  const [k, n, probes] = [10, points.length, Math.min(500, points.length)];
  let penalty = 0;
  for (let probe = 0; probe < probes; probe++) {
    const [before, after] = [points, embedding].map((rows) => distancesFrom(rows[probe], rows));
    after[probe] = Number.POSITIVE_INFINITY;
    for (const neighbor of takeNearest(after, k)) {
      // The count includes the probe point itself, which gives its nearest neighbor rank 1.
      const rank = before.reduce((nearer, distance) => nearer + (distance < before[neighbor]), 0);
      penalty += Math.max(0, rank - k);
    }
  }
  return { Trustworthiness: (1 - (2 * penalty) / (probes * k * (2 * n - 3 * k - 1))).toFixed(4) };
}

/** Returns a function that scores lists of neighbors for the first `rows` points: the share of the true ones they hold. */
export function recall(points, rows, count) {
  const nearest = points.slice(0, rows).map((point, row) => {
    const distances = distancesFrom(point, points);
    distances[row] = Number.POSITIVE_INFINITY;
    return takeNearest(distances, count);
  });
  return (lists) => {
    const found = lists.flatMap((list, row) => list.filter((other) => nearest[row].includes(other)));
    return { "True neighbors": (found.length / (rows * count)).toFixed(3) };
  };
}

/** Returns the adjusted Rand index of Hubert and Arabie (1985) between two labelings of the same rows. */
export function adjustedRandIndex(first, second) {
  const pairs = (count) => (count * (count - 1)) / 2;
  function pairsAlike(labels) {
    const counts = new Map();
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    return [...counts.values()].reduce((total, count) => total + pairs(count), 0);
  }
  const inBoth = pairsAlike(first.map((label, row) => `${label} ${second[row]}`));
  const byChance = (pairsAlike(first) * pairsAlike(second)) / pairs(first.length);
  const most = (pairsAlike(first) + pairsAlike(second)) / 2;
  return inBoth === most ? 1 : (inBoth - byChance) / (most - byChance);
}
