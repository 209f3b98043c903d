// The little linear algebra that the simulators need. A matrix is a list of rows.

function dot(row, values) {
  let sum = 0;
  for (let at = 0; at < row.length; at++) sum += row[at] * values[at];
  return sum;
}

const typedRows = (matrix) => matrix.map((row) => Float64Array.from(row));

/** The rows of a covariance's Cholesky factor, each only as far as the diagonal. */
function cholesky(covariance) {
  const JITTER = 1.004; // Ratings centered on zero have a singular covariance, and it is rounded.
  const rows = covariance.map((_, team) => new Float64Array(team + 1));
  rows.forEach((row, team) => {
    for (let other = 0; other <= team; other++) {
      const rest = covariance[team][other] * (other < team ? 1 : JITTER) - dot(rows[other], row);
      row[other] = other < team ? rest / rows[other][other] : Math.sqrt(Math.max(rest, 1e-4));
    }
  });
  return rows;
}
