// Draws how good each team truly is: model/simulation/hidden_strengths.py, one season at a time.

/** The mean of a standard normal value that is known to exceed `least` (Abramowitz and Stegun, 26.2.17). */
function meanAbove(least) {
  const t = 1 / (1 + 0.2316419 * Math.abs(least));
  const tailOverDensity = t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  const density = Math.exp((-least * least) / 2) / Math.sqrt(2 * Math.PI);
  return least > 0 ? 1 / tailOverDensity : density / (1 - density * tailOverDensity);
}

/**
 * True strengths, for a model that knows its uncertainty, drawn as they would be given the picks.
 *
 * Python draws them freely, and weights each season by how likely it made the picks. For rare picks
 * that leaves few seasons that count. Here each pick updates the strengths' normal distribution
 * instead (assumed-density filtering), so every season counts in full.
 */
class HiddenStrengths {
  /** The unknowns are each team's error in today's rating, and after them each team's trend. */
  constructor({ hidden, rating, noise }, schedule, picks) {
    const teams = rating.length;
    const noiseVariance = dot(noise, noise) / noise.length;
    const covariance = Array.from({ length: 2 * teams }, () => new Float64Array(2 * teams));
    hidden.covariance.forEach((row, team) => {
      covariance[team].set(row);
      covariance[teams + team][teams + team] = hidden.drift;
    });
    this.mean = new Float64Array(2 * teams);
    picks.forEach((pick, game) => {
      if (!pick) return;
      const [home, away, sign] = [schedule.home[game], schedule.away[game], pick * schedule.multiplier[game]];
      const strength = (values, team) => (team < teams ? values[team] + hidden.trend[game] * values[teams + team] : 0);
      const lead = (values) => sign * (strength(values, home) - strength(values, away));
      const withLead = Float64Array.from(covariance, lead);
      const deviation = Math.sqrt(lead(withLead) + noiseVariance * schedule.noiseScale[game] ** 2);
      const expected = sign * ((rating[home] ?? 0) - (rating[away] ?? 0) + schedule.edge[game]) + lead(this.mean);
      const surprise = meanAbove(-expected / deviation);
      const learned = (surprise * (surprise + expected / deviation)) / deviation ** 2;
      covariance.forEach((row, unknown) => {
        this.mean[unknown] += (withLead[unknown] * surprise) / deviation;
        for (let other = 0; other < row.length; other++) row[other] -= withLead[unknown] * withLead[other] * learned;
      });
    });
    this.root = cholesky(covariance);
    this.gain = typedRows(hidden.gain);
    this.trend = Float64Array.from(hidden.trend);
    this.normals = new Float64Array(2 * teams);
  }

  /** Adds each team's error to `ratings`, and fills in `trends`. */
  draw(ratings, trends, random) {
    const teams = this.gain.length;
    for (let unknown = 0; unknown < 2 * teams; unknown++) {
      this.normals[unknown] = random.normal();
      const value = this.mean[unknown] + dot(this.root[unknown], this.normals);
      if (unknown < teams) ratings[unknown] += value;
      else trends[unknown - teams] = value;
    }
  }
}
