// Standings and tiebreakers: model/simulation/tiebreakers.py, one season at a time.
// An order is a list of groups, each a list of teams that are still level.

/** Teams grouped by their scores, the highest first. One group if any score is unknown. */
function groupedBy(teams, scoreOf) {
  const groups = [];
  const scores = [];
  for (const team of teams) {
    const score = scoreOf(team);
    if (Number.isNaN(score)) return [teams];
    let at = 0;
    while (at < scores.length && scores[at] > score) at++;
    if (scores[at] === score) {
      groups[at].push(team);
      continue;
    }
    for (let later = scores.length; later > at; later--) {
      scores[later] = scores[later - 1];
      groups[later] = groups[later - 1];
    }
    scores[at] = score;
    groups[at] = [team];
  }
  return groups;
}

/** The teams of an order, in one list. `flat` takes several times as long. */
function lineUp(groups) {
  const teams = [];
  for (const group of groups) for (const team of group) teams.push(team);
  return teams;
}

/** Each step takes the standings and a tie, and gives the score of a team in it. Higher is better. */
const TIEBREAKERS = {
  head_to_head: (standings, tie) => (team) => standings.shareWon(team, tie),
  head_to_head_points: (standings, tie) => (team) => standings.pointsAgainst(team, tie),
  points: (standings) => (team) => standings.pointsAgainst(team, standings.everyone),
  rating: (standings) => (team) => standings.model.observed[team],
  draw: (standings) => () => standings.model.random.uniform(),
  division_winner: (standings) => (team) => Number(standings.divisionWinners().includes(team)),
  division_record(standings, tie) {
    const { division, teams } = standings;
    const shared = division && tie.every((team) => division[team] === division[tie[0]]);
    return standings.against(shared ? teams.filter((team) => division[team] === division[tie[0]]) : []);
  },
  conference_record: (standings) => (team) => standings.shareWon(team, standings.tableOf[team].members),
  other_conference_record: (standings) => (team) =>
    standings.shareWon(team, standings.everyone.filter((other) => standings.tableOf[other] !== standings.tableOf[team])),
  against_winning_teams(standings, tie) {
    const pool = standings.acrossTables ? standings.teams : standings.tableOf[tie[0]].members;
    return standings.against(pool.filter((team) => 2 * standings.wins[team] >= standings.games[team]));
  },
  against_playoff_teams: (standings, tie) => standings.against(standings.playoffTeams(standings.tableOf[tie[0]])),
  against_other_playoff_teams(standings, tie) {
    const others = standings.tables.filter((table) => table !== standings.tableOf[tie[0]]);
    return standings.against(others.flatMap((table) => standings.playoffTeams(table)));
  },
  down_the_standings: (standings, tie) => standings.walkDown(tie, standings.onRecord.get(standings.tableOf[tie[0]])),
  down_the_seeds: (standings, tie, order) => standings.walkDown(tie, order),
};

/** The records of one simulated season, and the orders that they give. */
class Standings {
  constructor({ tables, results, schedule, division, acrossTables }, model) {
    Object.assign(this, { tables, division, acrossTables, model });
    const width = (this.width = model.teamCount + 1);
    this.everyone = Array.from({ length: width }, (_, team) => team);
    this.teams = this.everyone.slice(0, -1);
    this.tableOf = this.teams.map((team) => tables.find((table) => table.members.includes(team)));
    this.counted = schedule.inTable.flatMap((counts, game) => (counts ? [game] : []));
    // Wins and points by team and opponent, and then wins by team, in one array that is reset at once.
    this.totals = new Float64Array(2 * width * width + width);
    this.beaten = this.totals.subarray(0, width * width);
    this.points = this.totals.subarray(width * width, 2 * width * width);
    this.wins = this.totals.subarray(2 * width * width);
    for (const [home, away, margin] of results) this.#record(home, away, margin);
    this.realTotals = this.totals.slice();
    this.games = new Float64Array(width);
    for (const [home, away] of [...results, ...this.counted.map((game) => [model.home[game], model.away[game]])]) {
      this.games[home]++;
      this.games[away]++;
    }
    this.onRecord = new Map();
    this.splits = []; // Each step that told, with the groups that it made.
    this.knownDivisionWinners = null;
  }

  #record(home, away, margin) {
    const winner = margin > 0 ? home : away;
    this.beaten[winner * this.width + home + away - winner]++;
    this.wins[winner]++;
    this.points[home * this.width + away] += margin;
    this.points[away * this.width + home] -= margin;
  }

  /** Counts the games of the season that was just played. */
  count() {
    const { home, away, margins } = this.model;
    this.totals.set(this.realTotals);
    for (const game of this.counted) this.#record(home[game], away[game], margins[game]);
    for (const table of this.tables) this.onRecord.set(table, this.#byRecord(table.members));
    this.splits = [];
    this.knownDivisionWinners = null;
  }

  /** A table's teams, from first place down. */
  ranked(table) {
    if (table.finalOrder) return table.finalOrder;
    return this.#settled(this.onRecord.get(table), table.forTwo, table.forMore, this.splits);
  }

  /** Teams from any tables, in order of record. */
  seeded(teams, steps) {
    return this.#settled(this.#byRecord(teams), steps, steps, []);
  }

  /** A tie for a division is broken on its own, and the result only names the winner. */
  divisionWinners() {
    this.knownDivisionWinners ??= groupedBy(this.teams, (team) => this.division?.[team] ?? -1)
      .filter(([team]) => this.division?.[team] >= 0)
      .map((members) => {
        const { forTwo, forMore } = this.tableOf[members[0]];
        const lists = [forTwo, forMore].map((steps) => steps.filter((step) => step !== "division_winner"));
        return this.#settled(this.#byRecord(members).slice(0, 1), ...lists, [])[0];
      });
    return this.knownDivisionWinners;
  }

  #byRecord(teams) {
    return groupedBy(teams, (team) => this.wins[team] / Math.max(this.games[team], 1));
  }

  /** Breaks every tie. What a step leaves level starts again from the first step. */
  #settled(order, forTwo, forMore, splits) {
    for (;;) {
      const next = [];
      let waiting = -1; // The highest tie that has come to `down_the_seeds`.
      let unsettled = false;
      for (const tie of order) {
        const groups = tie.length > 1 ? this.#split(tie, tie.length > 2 ? forMore : forTwo, null, splits) : [tie];
        if (!groups && waiting < 0) waiting = next.length;
        for (const group of groups ?? [tie]) {
          next.push(group);
          if (groups && group.length > 1) unsettled = true;
        }
      }
      if (!unsettled) {
        if (waiting < 0) return lineUp(next);
        next.splice(waiting, 1, ...this.#split(next[waiting], forTwo, next, splits));
      }
      order = next;
    }
  }

  /** The groups from the first step that tells. Null if that takes the `order`, which is given once no other tie can move. */
  #split(tie, steps, order, splits) {
    for (let number = 0; ; number++) {
      const step = steps[number] ?? "draw";
      if (step === "down_the_seeds" && !order) return null;
      const groups = groupedBy(tie, TIEBREAKERS[step](this, tie, order));
      if (groups.length > 1) {
        splits.push({ step, groups });
        return groups;
      }
    }
  }

  /** Winning percentage against some teams. NaN if there were no games. */
  shareWon(team, opponents) {
    let wins = 0;
    let losses = 0;
    for (const opponent of opponents) {
      wins += this.beaten[team * this.width + opponent];
      losses += this.beaten[opponent * this.width + team];
    }
    return wins / (wins + losses);
  }

  against(opponents) {
    return (team) => this.shareWon(team, opponents);
  }

  pointsAgainst(team, opponents) {
    return opponents.reduce((sum, opponent) => sum + this.points[team * this.width + opponent], 0);
  }

  /** The teams in a place that plays on, or level with one. */
  playoffTeams(table) {
    const teams = [];
    for (const group of this.onRecord.get(table)) if (teams.length < table.postseasonPlaces) teams.push(...group);
    return teams;
  }

  /** Scores by record against the first group of an order that tells the tied teams apart. */
  walkDown(tie, order) {
    for (const rung of order) {
      const scoreOf = this.against(rung.filter((team) => !tie.includes(team)));
      if (groupedBy(tie, scoreOf).length > 1) return scoreOf;
    }
    return () => 0;
  }
}
