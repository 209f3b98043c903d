// Plays games, and moves the ratings after each: model/simulation/block.py, one season at a time.

const ELO_SCALE = 400 / Math.LN10;

/**
 * The game model: it holds one season's ratings, and draws each game's margin from them.
 *
 * `picks` has +1 for a game that the home side must win, -1 for the away side, or 0. Arrays by team
 * have one more place, for any opponent that is not simulated.
 */
class GameModel {
  constructor({ dynamics, schedule }, picks, random) {
    Object.assign(this, { dynamics, picks, random });
    this.schedule = Object.fromEntries(Object.entries(schedule).map(([name, column]) => [name, Float64Array.from(column)]));
    this.home = Int32Array.from(schedule.home);
    this.away = Int32Array.from(schedule.away);
    this.teamCount = dynamics.rating.length;
    this.noise = Float64Array.from(dynamics.noise);
    this.hidden = dynamics.hidden ? new HiddenStrengths(dynamics, schedule, picks) : null;
    this.today = Float64Array.from([...dynamics.rating, 0]);
    this.ratings = this.today.slice(); // What the games are played with.
    this.observed = this.today.slice(); // What the season's results show.
    this.surprises = new Float64Array(this.today.length); // Points beyond today's spreads.
    this.played = new Float64Array(this.today.length);
    this.trends = new Float64Array(this.today.length);
    this.margins = new Float64Array(this.home.length);
    this.logWeight = 0; // Of how likely the season was to produce the picks.
    this.day = 0; // How many days' worth of drift the ratings hold.
  }

  /** Starts a new season, and fills in its `margins` and the ratings `observed` after them. */
  playSchedule() {
    const { ratings, margins, picks, home, away, hidden, today, surprises, played, trends } = this;
    const { edge, multiplier, noiseScale } = this.schedule;
    this.logWeight = 0;
    ratings.set(today);
    surprises.fill(0);
    if (this.dynamics.surprise) played.set(this.dynamics.surprise.played);
    hidden?.draw(ratings, trends, this.random);
    for (let game = 0; game < margins.length; game++) {
      const host = home[game], guest = away[game], scale = noiseScale[game];
      const drifted = hidden ? hidden.trend[game] * (trends[host] - trends[guest]) : 0;
      const spread = (ratings[host] - ratings[guest] + drifted + edge[game]) * multiplier[game];
      const margin = picks[game] ? scale * this.#forcedMargin(spread / scale, picks[game]) : spread + scale * this.#noise();
      margins[game] = margin;
      if (hidden) {
        const surprise = margin - (today[host] - today[guest] + edge[game]);
        surprises[host] += surprise;
        surprises[guest] -= surprise;
      } else {
        this.#move(host, guest, spread, margin);
        played[host]++;
        played[guest]++;
      }
    }
    if (!hidden) return this.observed.set(ratings);
    const { lastTrend } = this.dynamics.hidden;
    this.day = lastTrend ** 2;
    for (let team = 0; team < this.teamCount; team++) {
      // Tiebreakers and the committee see what the results reveal, never the drawn truth.
      this.observed[team] = today[team] + dot(hidden.gain[team], surprises);
      ratings[team] += lastTrend * trends[team];
    }
  }

  /** Lets hidden strengths drift until a stage begins. */
  advance(day) {
    if (!this.hidden || day <= this.day) return;
    const deviation = Math.sqrt(this.dynamics.hidden.drift * (day - this.day));
    for (let team = 0; team < this.teamCount; team++) this.ratings[team] += deviation * this.random.normal();
    this.day = day;
  }

  /** Whether `first` wins a playoff game. `site` is +1 where it hosts, and `edge` is in its favor. `pick` is as in `picks`. */
  playPlayoff(first, second, site, edge, pick = 0) {
    const spread = this.#playoffSpread(first, second, site * this.dynamics.homeCourt + edge);
    const margin = pick ? this.#forcedMargin(spread, pick) : spread + this.#noise();
    if (!this.hidden) this.#move(first, second, spread, margin);
    return margin > 0;
  }

  /** The chance that `first` wins a playoff game with `edge` in its favor. It is never quite 0 or 1. */
  playoffChance(first, second, edge) {
    return 1 - Math.max(this.#losingLevels(this.#playoffSpread(first, second, edge)), 0.5) / this.noise.length;
  }

  #playoffSpread(first, second, edge) {
    return (this.ratings[first] - this.ratings[second] + edge) * this.dynamics.playoffMultiplier;
  }

  /** How many levels of the noise turn a lead into a loss. It is never all of them. */
  #losingLevels(lead) {
    const { noise } = this;
    let losing = 0;
    for (let step = noise.length >> 1; step; step >>= 1) if (lead + noise[losing + step - 1] <= 0) losing += step;
    return losing;
  }

  #noise() {
    return this.noise[(this.random.uniform() * this.noise.length) | 0];
  }

  /** A margin drawn only from the noise that gives the picked winner. Noise is symmetric. */
  #forcedMargin(spread, pick) {
    const { noise } = this;
    const lead = pick * spread;
    const losing = this.#losingLevels(lead);
    const winning = noise.length - losing;
    if (!this.hidden) this.logWeight += Math.log(winning / noise.length);
    return pick * Math.max(lead + noise[losing + ((this.random.uniform() * winning) | 0)], 0.01);
  }

  #move(home, away, spread, margin) {
    const { ratings, played } = this;
    const { elo, surprise } = this.dynamics;
    if (elo) {
      const gap = spread * elo.perPoint;
      const byMargin = Math.exp(0.8 * Math.log(Math.abs(margin) + 3)) / Math.max(7.5 + 0.006 * Math.sign(margin) * gap, 1.5);
      const shift = (elo.k * byMargin * ((margin > 0) - 1 / (1 + Math.exp(-gap / ELO_SCALE)))) / elo.perPoint;
      ratings[home] += shift;
      ratings[away] -= shift;
    } else {
      ratings[home] += (margin - spread) / Math.max(played[home] + 1, surprise.minGames);
      ratings[away] -= (margin - spread) / Math.max(played[away] + 1, surprise.minGames);
    }
    ratings[this.teamCount] = 0;
  }
}
