// One conference's bids and national seeds: model/simulation/national.py and selection.py.
// The rest of the country is not simulated. It is the cut lines of model/simulation/rivals.py.

/** The selection committee, which gives one simulated season's bids and seeds. */
class Committee {
  constructor({ committee, schedule }, model) {
    Object.assign(this, { rules: committee, regular: schedule.regular, model });
    this.opponentCredit = typedRows(committee.opponentCredit);
    const byTeam = () => new Float64Array(model.teamCount + 1);
    Object.assign(this, { wins: byTeam(), tournamentWins: byTeam(), qualityWins: byTeam(), ratingGain: byTeam() });
    Object.assign(this, { selectionScore: byTeam(), seedingScore: byTeam() });
    this.seeds = new Int32Array(model.teamCount); // From 1, and 0 outside the field.
    this.automatic = -1; // The team with the automatic bid, if any.
  }

  /** Starts the résumés of the new season from its scheduled games. */
  count() {
    const { wins, tournamentWins, qualityWins, rules } = this;
    const { home, away, margins } = this.model;
    for (const sums of [wins, tournamentWins, qualityWins]) sums.fill(0);
    for (let game = 0; game < margins.length; game++) {
      const winner = margins[game] > 0 ? home[game] : away[game];
      (this.regular[game] ? wins : tournamentWins)[winner]++;
      qualityWins[winner] += (margins[game] > 0 ? rules.homeCredit : rules.awayCredit)[game];
    }
  }

  addResult(winner, loser) {
    const { neutralCredit } = this.rules;
    this.tournamentWins[winner] += neutralCredit[loser];
    this.qualityWins[winner] += neutralCredit[loser];
    this.tournamentWins[loser] -= 1 - neutralCredit[winner];
  }

  /** Fills in `automatic` and `seeds`, from the table's order and its tournament's exits. */
  choose(ranked, exits) {
    const { rules, selectionScore } = this;
    const { openerSeeds, rivals: { cutLines, cutDoubt } } = rules;
    const eligible = ranked.filter((team) => rules.eligible[team]);
    // The champion or, if it is ineligible, the runner-up or the best-placed team.
    const withExit = (exit) => eligible.find((team) => exits[team] === exit);
    this.automatic = (rules.hasBid ? (withExit(0) ?? (rules.toRunnerUp ? withExit(1) : null) ?? eligible[0]) : null) ?? -1;
    this.#score(eligible);
    const direct = this.automatic < 0 ? [] : [this.automatic];
    const shift = cutDoubt * this.model.random.normal();
    const contenders = eligible.filter((team) => team !== this.automatic && selectionScore[team] > cutLines[0] + shift);
    const firstAhead = direct.length;
    this.seeds.fill(0);
    contenders.sort((a, b) => selectionScore[b] - selectionScore[a]).forEach((team, number) => {
      const clears = (lines) => selectionScore[team] > cutLines[firstAhead + number + lines] + shift;
      if (clears(openerSeeds.length)) direct.push(team);
      else if (clears(0)) this.seeds[team] = openerSeeds.find((_, at) => clears(openerSeeds.length - 1 - at));
    });
    this.#seed(direct);
  }

  /** Seeds the teams that skip the at-large opening round. */
  #seed(teams) {
    const { seedingScore } = this;
    const { seedByRank, rivals: { seeding, seedingDoubt } } = this.rules;
    const stronger = this.model.random.normal();
    let ahead = 0;
    teams.sort((a, b) => seedingScore[b] - seedingScore[a]).forEach((team, ownAhead) => {
      while (ahead < seeding.length && seeding[ahead] + stronger * seedingDoubt[ahead] > seedingScore[team]) ahead++;
      this.seeds[team] = seedByRank[Math.min(ahead + ownAhead, seedByRank.length - 1)];
    });
  }

  #score(teams) {
    const { observed, today, random, teamCount } = this.model;
    const { resume, selection, seeding } = this.rules;
    for (let team = 0; team < teamCount; team++) this.ratingGain[team] = observed[team] - today[team];
    for (const team of teams) {
      // Results are worth more when opponents turn out better than they are rated today.
      const tougher = dot(this.opponentCredit[team], this.ratingGain);
      const wins = this.wins[team] + tougher + this.tournamentWins[team];
      const measures = [
        resume[0][team] + wins,
        resume[1][team] + wins,
        resume[2][team] + this.qualityWins[team] + tougher / 2,
        resume[3][team] + this.tournamentWins[team],
        observed[team],
      ];
      const whim = random.logistic();
      this.selectionScore[team] = dot(selection, measures) + whim;
      this.seedingScore[team] = dot(seeding, measures) + whim;
    }
  }
}
