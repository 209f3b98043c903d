// Plays whole seasons and adds them up: model/simulation/engine.py, playoffs.py and run.py.
// Its data are made by site_builder/pages/what_if_season.py.

const NOT_IN_FIELD = 255;
const SEED_LINES = 16;
const ENOUGH_SEASONS = 40_000; // For a margin of error of half a point.
const MOST_SEASONS = 200_000; // Where seasons are weighted, rare picks take more of them.

/** Plays one season after another, and holds the last one's results. */
class Season {
  constructor(data, picks) {
    this.data = data;
    this.table = data.tables[data.table];
    const model = (this.model = new GameModel(data, picks, new RandomStream()));
    this.standings = new Standings(data, model);
    this.committee = data.committee && new Committee(data, model);
    this.playIn = data.playIn && new Knockout(data.playIn, model);
    this.tournaments = new Knockout(data.tournaments, model, this.committee?.addResult.bind(this.committee));
    this.finals = data.finals && new Knockout(data.finals, model);
    this.exits = new Uint8Array(model.teamCount);
    this.ranked = []; // The table's teams by place,
    this.qualifying = []; // then with the barred ones last,
    this.field = []; // and those of its tournament by seed.
  }

  play() {
    const { data, standings, exits } = this;
    this.model.playSchedule();
    standings.count();
    this.committee?.count();
    exits.fill(NOT_IN_FIELD);
    const fields = data.tables.map((table, number) => this.#qualify(table, number));
    const champions = fields.map((field, number) => this.tournaments.play(number, field, exits)[0]);
    if (this.finals) {
      const [{ rounds, seeds }] = data.finals.brackets;
      for (const field of fields) for (const team of field) exits[team] += rounds.length;
      this.finals.play(0, seeds ?? standings.seeded(champions, data.finalsTiebreakers), exits);
    }
    this.committee?.choose(this.ranked, exits);
  }

  /** A table's tournament teams, by seed. */
  #qualify(table, number) {
    const { barred, tournaments, playIn } = this.data;
    const { seeds, size } = tournaments.brackets[number];
    const ranked = this.standings.ranked(table);
    const order = barred.includes(true) ? ranked.toSorted((a, b) => barred[a] - barred[b]) : ranked;
    const top = this.playIn?.play(number, order) ?? [];
    const field = (seeds ?? top.concat(order.slice(top.length))).slice(0, size);
    if (table === this.table) {
      this.ranked = ranked;
      // Where the real games fit no play-in, the bracket may hold any teams.
      this.qualifying = seeds && !playIn?.brackets[number].size ? seeds : order;
      this.field = field;
    }
    return field;
  }

  /** By outcome, a function that lists the table's teams that reached it in the last season. */
  outcomes() {
    const { data, table, standings, exits, committee } = this;
    const where = (test) => () => table.members.filter(test);
    const within = (rounds) => () => this.field.filter((team) => exits[team] <= rounds);
    const first = () => standings.onRecord.get(table)[0];
    const outcomes = {};
    if (data.division) outcomes.division_title = where((team) => standings.divisionWinners().includes(team));
    for (const [key, places] of Object.entries(table.qualifyingPlaces)) outcomes[key] = () => this.qualifying.slice(0, places);
    if (!data.hasCommittee) {
      data.roundKeys.forEach((key, rounds) => (outcomes[key] = within(rounds)));
      return { ...outcomes, first_place: () => [this.ranked[0]], postseason: () => this.field };
    }
    const bids = committee && {
      auto_bid: where((team) => team === committee.automatic),
      at_large: where((team) => committee.seeds[team] && team !== committee.automatic),
      postseason: where((team) => committee.seeds[team]),
    };
    return {
      ...outcomes,
      ...bids,
      title_share: first,
      title_alone: () => (first().length > 1 ? [] : first()),
      conference_tournament: () => this.field,
      conference_final: within(1),
      conference_champion: within(0),
    };
  }
}

/** A growing number of seasons given some picks, and the odds that they add up to. */
class Simulation {
  played = 0;
  #weight = 0;
  #squaredWeight = 0;
  #firstLogWeight = null;
  #orders = new Map();

  /** `keys` are the outcomes to count. Any that the data do not allow are left out. */
  constructor(data, picks, keys) {
    const season = (this.season = new Season(data, picks));
    const { home, away, teamCount } = season.model;
    const { members } = season.table;
    const grid = (width) => Array.from({ length: teamCount }, () => new Float64Array(width));
    this.outcomes = Object.entries(season.outcomes())
      .filter(([key]) => keys.includes(key))
      .map(([key, reached]) => ({ key, reached, sums: new Float64Array(teamCount) }));
    this.places = grid(members.length);
    this.seeds = grid(members.length);
    this.nationalSeeds = grid(data.committee ? SEED_LINES : 0);
    this.homeWins = new Float64Array(picks.length);
    const inStandings = season.standings.counted.filter((game) => members.includes(home[game]) || members.includes(away[game]));
    /** Whether every game that counts in the table's standings is picked. */
    this.complete = inStandings.every((game) => picks[game]);
    /** Whether it took picks to make it so. */
    this.decidedByPicks = this.complete && inStandings.length > 0;
  }

  /** How many equally weighted seasons the odds are worth. */
  get seasons() {
    return this.#weight ** 2 / this.#squaredWeight;
  }

  get done() {
    return this.seasons >= ENOUGH_SEASONS || this.played >= MOST_SEASONS;
  }

  play(count) {
    const { season, homeWins } = this;
    const { model, committee } = season;
    for (let number = 0; number < count; number++) {
      season.play();
      // Relative to the first season's, since the chance of hundreds of picks is too small for a float.
      const weight = Math.exp(model.logWeight - (this.#firstLogWeight ??= model.logWeight));
      this.#weight += weight;
      this.#squaredWeight += weight * weight;
      for (const { reached, sums } of this.outcomes) for (const team of reached()) sums[team] += weight;
      season.ranked.forEach((team, place) => (this.places[team][place] += weight));
      season.field.forEach((team, seed) => (this.seeds[team][seed] += weight));
      if (committee) for (const team of season.ranked) if (committee.seeds[team]) this.nationalSeeds[team][committee.seeds[team] - 1] += weight;
      for (let game = 0; game < homeWins.length; game++) homeWins[game] += weight * (model.margins[game] > 0);
      if (this.complete) this.#countOrder(weight);
    }
    this.played += count;
  }

  #countOrder(weight) {
    const { ranked, standings, table } = this.season;
    const key = ranked.join();
    if (!this.#orders.has(key)) {
      const splits = standings.splits.filter(({ groups }) => table.members.includes(groups[0][0]));
      this.#orders.set(key, { ranked, splits, byPicks: this.decidedByPicks, weight: 0 });
    }
    this.#orders.get(key).weight += weight;
  }

  /** The chances so far, each by team. `final` is the likeliest final order, once the picks are `complete`. */
  answer() {
    const shares = (sums) => Array.from(sums, (sum) => sum / this.#weight);
    return {
      seasons: this.seasons,
      odds: Object.fromEntries(this.outcomes.map(({ key, sums }) => [key, shares(sums)])),
      places: this.places.map(shares),
      seeds: this.seeds.map(shares),
      nationalSeeds: this.nationalSeeds.map(shares),
      homeWins: shares(this.homeWins),
      final: [...this.#orders.values()].sort((a, b) => b.weight - a.weight)[0],
    };
  }
}
