// Brackets of every kind: model/simulation/knockout.py, one season at a time.

const SITES = { H: 1, N: 0, A: -1 };

/** A stage of the postseason. `onResult` hears of each game's winner and loser. */
class Knockout {
  constructor(stage, model, onResult = null) {
    Object.assign(this, { stage, model, onResult });
    this.real = new Array(model.teamCount ** 2).fill(null);
    for (const series of stage.series) {
      const [one, other] = series.teams;
      this.real[one * model.teamCount + other] = this.real[other * model.teamCount + one] = series;
    }
    this.rounds = stage.brackets.map(({ rounds, series, reseed }) =>
      rounds.map((pairs, round) => ({
        pairs,
        sites: [...series[round]].map((site) => SITES[site]),
        reseeded: reseed ? [...new Set(rounds.slice(round).flat(2))].sort((a, b) => a - b) : [],
      })),
    );
  }

  /**
   * Plays one of the stage's brackets, and gives the team left on each line. A series puts its winner on the
   * first of its two lines. `exits` gets the rounds that were left when each team lost, and 0 for the champion.
   */
  play(number, entrants, exits = null) {
    const bracket = this.stage.brackets[number];
    const board = [];
    for (let seed = 0; seed < bracket.size; seed++) board.push(seed);
    this.model.advance(this.stage.driftedDays);
    let left = bracket.rounds.length;
    for (const { pairs, sites, reseeded } of this.rounds[number]) {
      if (reseeded.length) {
        const seeds = reseeded.map((line) => board[line]).sort((a, b) => a - b);
        reseeded.forEach((line, at) => (board[line] = seeds[at]));
      }
      for (const lines of pairs) {
        const better = Math.min(board[lines[0]], board[lines[1]]);
        const worse = Math.max(board[lines[0]], board[lines[1]]);
        const held = this.#playSeries(entrants[better], entrants[worse], sites, better < bracket.hostingSeeds, bracket.host);
        board[lines[0]] = held ? better : worse;
        board[lines[1]] = held ? worse : better;
        if (exits) exits[entrants[board[lines[1]]]] = left;
      }
      left--;
    }
    if (exits && bracket.size) exits[entrants[board[0]]] = 0;
    return board.map((seed) => entrants[seed]);
  }

  /** A team's wins in a real series, with its scheduled games as simulated. */
  #knownWins(series, team) {
    const { home, margins } = this.model;
    const simulated = series.scheduled.filter((game) => margins[game] > 0 === (home[game] === team));
    return series.wins[series.teams.indexOf(team)] + simulated.length;
  }

  #playSeries(first, second, sites, mayHost, host) {
    const real = this.real[first * this.model.teamCount + second];
    const edge = this.stage.boost[first] - this.stage.boost[second];
    let wins = real ? this.#knownWins(real, first) : 0;
    let losses = real ? this.#knownWins(real, second) : 0;
    while (2 * Math.max(wins, losses) < sites.length) {
      const site = first === host ? 1 : second === host ? -1 : mayHost ? sites[wins + losses] : 0;
      const won = this.model.playPlayoff(first, second, site, edge);
      if (won) wins++;
      else losses++;
      this.onResult?.(won ? first : second, won ? second : first);
    }
    return wins > losses;
  }
}
