// Simulates one bracket, given a reader's picks.
//
// A picked team is made to win, and that tournament counts by how likely it made the win. So the odds
// are those of the tournaments in which the picks come true, however rare they are.

const FEWEST_MEETINGS = 3000; // They give a chance to within about 2 points.
const NO_SCHEDULE = { home: [], away: [], edge: [], multiplier: [], noiseScale: [] };

/** The chance of winning a series from a score, given the chance in each of its games. */
function seriesChance(chances, wins, losses) {
  if (2 * Math.max(wins, losses) > chances.length) return Number(wins > losses);
  const next = chances[wins + losses];
  return next * seriesChance(chances, wins + 1, losses) + (1 - next) * seriesChance(chances, wins, losses + 1);
}

class BracketOdds {
  played = 0;
  #total = 0;
  #weight = 1;
  #gameChances = [];

  /** With `anyPairing`, the semifinalists meet in each way equally often. */
  constructor(picks, anyPairing) {
    const { data } = picks;
    Object.assign(this, { data, count: data.teams.length, random: new RandomStream() });
    this.model = new GameModel({ dynamics: data.dynamics, schedule: NO_SCHEDULE }, [], this.random);
    // Either results move the ratings, or each tournament draws true strengths that stay as they are.
    this.root = data.dynamics.elo || data.dynamics.surprise ? null : cholesky(data.covariance);
    this.normals = new Float64Array(this.count);
    this.pairings = anyPairing ? [0, 1, 2].map((pairing) => pairedFixtures(data, pairing)) : [picks.fixtures];
    this.kinds = data.kinds.map(({ better, always }) => [better, always].map((table) => Int8Array.from(bytesOf(table))));
    const rounds = [...Array(data.fixtures[0].left + 1).keys()];
    this.forced = rounds.map((left) => data.teams.map((_, line) => picks.wins(line, left)));
    this.beaten = data.teams.map((_, line) => data.lostIn[line] ?? 0);
    this.real = new Array(this.count ** 2).fill(null);
    for (const series of data.underWay) this.real[series.lines[0] * this.count + series.lines[1]] = series;
    this.reseeded = rounds.map((left) => data.reseeded[left] ?? []);
    // By rounds left: the weight of the tournaments in which each team lost to each other team.
    this.losses = rounds.map(() => new Float64Array(this.count ** 2));
    this.results = new Int32Array(data.fixtures.length);
    this.board = new Int32Array(this.count);
  }

  play(tournaments) {
    for (const last = this.played + tournaments; this.played < last; this.played++) {
      const fixtures = this.pairings[this.played % this.pairings.length];
      this.#playOne(fixtures);
      for (let at = 0; at < fixtures.length; at++) this.losses[fixtures[at].left][this.results[at]] += this.#weight;
      this.#total += this.#weight;
    }
  }

  /** The chance that a team is still in with so many rounds left, where 0 is the title. */
  reaches(line, left) {
    let lost = 0;
    for (const losses of this.losses.slice(left + 1)) for (let other = 0; other < this.count; other++) lost += losses[line * this.count + other];
    return Math.max(1 - lost / this.#total, 0);
  }

  /** The chance that two teams meet with so many rounds left. */
  meets(line, other, left) {
    return (this.losses[left][line * this.count + other] + this.losses[left][other * this.count + line]) / this.#total;
  }

  /** The chance that a team beats another if they meet there. Undefined if they too seldom do. */
  beats(line, other, left) {
    const meets = this.meets(line, other, left);
    if (meets * this.played >= FEWEST_MEETINGS) return this.losses[left][other * this.count + line] / this.#total / meets;
  }

  #playOne(fixtures) {
    const { board, count } = this;
    this.#weight = 1;
    this.model.playSchedule();
    for (let line = 0; line < count; line++) {
      board[line] = line;
      if (!this.root) continue;
      this.normals[line] = this.random.normal();
      this.model.ratings[line] += dot(this.root[line], this.normals);
    }
    for (let at = 0; at < fixtures.length; at++) {
      const fixture = fixtures[at], { left, lines } = fixture;
      if (at && left !== fixtures[at - 1].left) {
        for (const group of this.reseeded[left]) {
          const order = group.map((line) => board[line]).sort((a, b) => a - b);
          group.forEach((line, place) => (board[line] = order[place]));
        }
      }
      const first = Math.min(board[lines[0]], board[lines[1]]), second = Math.max(board[lines[0]], board[lines[1]]);
      const decided = this.beaten[first] === left || this.beaten[second] === left;
      const won = decided ? this.beaten[second] === left : this.#playSeries(fixture, first, second);
      board[lines[0]] = won ? first : second;
      this.results[at] = won ? second * count + first : first * count + second;
    }
  }

  /** The points that the site and any absences give `first` in one game of a series. */
  #edge({ sites, kind }, first, second, number) {
    const pair = first * this.count + second, real = this.real[pair], { boost, dynamics } = this.data;
    const listed = real ? number - real.wins[0] - real.wins[1] : -1;
    const [better, always] = this.kinds[kind];
    const site = listed >= 0 && listed < real.edges.length ? real.edges[listed] : dynamics.homeCourt * (sites[number] * better[pair] + always[pair]);
    return site + boost[first] - boost[second];
  }

  #playSeries(fixture, first, second) {
    const { model } = this, { left, sites } = fixture, real = this.real[first * this.count + second];
    const pick = this.forced[left][first] ? 1 : this.forced[left][second] ? -1 : 0;
    let wins = real ? real.wins[0] : 0, losses = real ? real.wins[1] : 0;
    const chances = this.#gameChances;
    if (pick || this.root) {
      chances.length = sites.length;
      for (let game = wins + losses; game < sites.length; game++) chances[game] = model.playoffChance(first, second, this.#edge(fixture, first, second, game));
    }
    if (this.root) {
      const through = seriesChance(chances, wins, losses);
      if (pick) this.#weight *= pick > 0 ? through : 1 - through;
      return pick ? pick > 0 : this.random.uniform() < through;
    }
    const forPick = (won, lost) => (pick > 0 ? seriesChance(chances, won, lost) : 1 - seriesChance(chances, won, lost));
    while (2 * Math.max(wins, losses) < sites.length) {
      const edge = this.#edge(fixture, first, second, wins + losses);
      let result = 0;
      if (pick) {
        // Each game goes as it would in a series that the pick wins.
        const ifWon = chances[wins + losses] * forPick(wins + 1, losses);
        const steered = ifWon / (ifWon + (1 - chances[wins + losses]) * forPick(wins, losses + 1));
        const free = model.playoffChance(first, second, edge);
        result = this.random.uniform() < steered ? 1 : -1;
        this.#weight *= result > 0 ? free / steered : (1 - free) / (1 - steered);
      }
      if (model.playPlayoff(first, second, 0, edge, result)) wins++;
      else losses++;
    }
    return wins > losses;
  }
}
