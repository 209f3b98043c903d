"""The phrases that say what a question is after. Each is a cue, which the rules of routing read.

A pattern is matched against whole words, in lower case with no punctuation or final "'s". The
longest phrase wins, and between two of one length the one listed first. A line break inside a
pattern separates alternatives, like `|`.
"""

NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]

_N = rf"(?:\d{{1,3}}|{'|'.join(NUMBER_WORDS)})"
_WIN = r"(?:win|wins|winning|won)"
_LOSE = r"(?:lose|loses|losing|lost|drops?|dropped)"
_GAME = r"(?:game|match|matchup|meeting|opponent|one)"
_TOURNEY = r"(?:tournament|tourney|tourny)"

LEAGUES = {
    "women": r"womens?|woman|wbb|ncaaw|wcbb|ncaawb|girls|ladies|lady|female",
    "men": r"mens?|mbb|ncaam|mcbb|ncaamb|boys|male",
    "wnba": r"wnba|the w|pros?",
    "college": r"college (?:basketball|hoops|b?ball)|college|ncaa|ncaab|cbb|d1"
    r"|division (?:1|i|one)",
}
# By key of `Forecast.outcomes`.
ROUNDS = {
    "last_64": r"(?:round|field) of 64|r64|(?:first|1st|opening) round|round (?:1|one)",
    "last_32": r"round of 32|r32|(?:second|2nd) round|round (?:2|two)",
    "last_16": r"sweet (?:16|sixteen)|sweet16|s16|round of 16|(?:second|2nd) weekend|regionals",
    "last_8": r"elite (?:8|eight)|elite8|e8|quarter ?finals?|quarters|regional finals?",
    "semifinals": r"final (?:4|four)|final4|f4|semi ?finals?|semis",
    "final": r"finals?|(?:national )?(?:title|championship) game",
}
# Other orders of the rankings.
MEASURES = {
    "defense": r"defen[sc]es?|defensive(?:ly)?|defends?|stingiest|best d",
    "offense": r"offen[sc]es?|offensive(?:ly)?|(?:highest|top|best) scoring",
    "tempo": r"pace|tempo|(?:fastest|highest|by|adjusted) tempo|fastest|fast|quickest",
    "slowest": r"slowest(?: tempo| pace)?|slow",
    "resume": r"""r[eé]sum[eé]s?|wab|wins above bubble|strength of record|sor
        quad(?:rant)? ?[1-4]|q1""",
    "schedule_strength": r"strength of schedule|sos|schedule strength",
    "rising": r"hottest|hot|rising|risers|movers|trending(?: up)?|most improved|surging|climb\w+",
    "falling": r"coldest|falling|fallers|slumping|trending down",
    "worst": r"worst|bottom|weakest",
    "conferences": r"""(?:best|top|strongest|toughest|deepest|weakest|worst) (?:conference|league)s?
        (?:which|what) conference is (?:the )?\w+est|conference (?:rankings|ratings|strength)
        rank the conferences""",
    "streak": r"(?:longest|best|active) (?:active )?(?:(?:win|winning) )?streaks?",
    "losing_streak": r"(?:longest|worst|active) (?:losing streaks?|skids?)",
    "wins_so_far": r"most wins|(?:has|with) the best record",
    "mid_majors": r"""mid ?majors?
        (?:outside(?: of)?(?: the)?|non) (?:power|high major|major|p[45])\w*
        small schools?""",
    "unbeaten": r"(?:still|who is|who|whos|any|anyone) (?:undefeated|unbeaten)"
    r"|any(?:one|body| team) (?:go|stay|finish|left) (?:undefeated|unbeaten)"
    r"|(?:undefeated|unbeaten) teams?|unbeatens|perfect (?:teams?|seasons?|records?)",
}
# What players can be ranked by, as the start of a field of `Player`.
STATISTICS = {
    "points": r"points|pts|ppg|scor(?:ing|ers?)|buckets",
    "rebounds": r"rebound\w*|boards|rpg",
    "assists": r"assists?|dimes|apg|passers?",
}
# What no forecast holds, by the name that the reply gives it.
BEYOND_THE_DATA = {
    "TV listings": r"channel|tv|televis\w+|stream\w*|broadcast\w*|espn|radio|announcers?|announcing"
    r"|(?:where|how) (?:to|can i|do i|can we) watch",
    "tickets or arenas": r"tickets?|parking|attendance|arena|stadium|jerseys?|merch"
    r"|how many (?:fans|people)",
    "coaches, transfers, recruits or the draft": r"""coach\w*|transfer\w*|portal|recruit\w*
        trade[ds]?|(?:mock )?draft\w*
        (?:(?:number |no )?(?:1|one)|first|1st|top) overall pick|(?:1|first|1st) pick|hot seat
        lottery|salary|salaries|contracts?|nil|news|rumou?rs?|fired|refs?|reff?ing|expansion""",
    "awards": r"""mvp|awards?|(?:player|rookie) of the year|all (?:american|star)s?|naismith
        [dn]?poy""",
    "history beyond this season": r"""all time|history|historical\w*|goat|career|ever|founded
        last (?:win|won|make|made) (?:a|the|it)
        how many (?:national )?(?:titles|championships|rings|banners)""",
    "other sports": r"""football|nfl|baseball|mlb|hockey|nhl|soccer|lacrosse|volleyball|softball
        super bowl|world (?:series|cup)|euroleague|g league|high school|olympics?|d[23]|naia""",
    "the NBA": r"""nba|celtics|knicks|sixers|76ers|raptors|pistons|pacers|nuggets|timberwolves
        clippers|suns|spurs|pelicans|wizards|jazz|bucks|mavs|lebron|(?:brooklyn|new jersey) nets
        (?:la|los angeles) lakers|chicago bulls|golden state warriors|miami heat|orlando magic
        houston rockets|atlanta hawks|memphis grizzlies|charlotte hornets|dallas mavericks
        cleveland cavaliers|(?:okc|oklahoma city) thunder|okc|sacramento kings|trail blazers""",
    "players’ height, age or lives": r"how (?:tall|old)|height|hometown|married|net worth",
    "who is overrated, as it holds no polls": r"(?:whos|who|who is|most) (?:over|under)rated",
    "the Pac-12 this season": r"pac ?(?:12|10|twelve)",
    "perfect brackets": r"perfect bracket",
    "the weather": r"weather|rain|snow",
    "the NIT or other tournaments": r"nit|wnit|wbit|cbi|commissioners? cup|unrivaled",
    "teams’ box-score statistics": r"""rebound\w*|assists?|steals|blocks|turnovers?|free throws?
        (?:three|3) point\w*|threes|shooting|field goals?|fouls?|box ?score""",
    "bookmakers’ prices": r"parlays?|props?|draftkings|fanduel|sportsbooks?|against the spread|ats"
    r"|the vegas (?:odds|lines?|spread)|vegas (?:odds|lines?|spread) (?:for|on)"
    r"|vegas (?:says?|thinks?|right|wrong)",
}
# What another slash command does, by that command's name.
OTHER_COMMANDS = {
    "subscribe": r"subscribe|notify|remind me|alert me|post (?:every|each|daily)",
    "picks": r"my picks|pick ?em",
    "leaderboard": r"leaderboard",
    "settings": r"settings|time ?zone",
}
CUES = {
    "help": r"help|what can (?:you do|i ask)|how do (?:i use (?:this|you)|you work)|commands"
    r"|how does (?:this|it)(?: thing| bot)? work",
    "accuracy": r"""accura\w+|track record|calibrat\w+|log loss|brier|reliable|trust
        how (?:does|do) (?:the|this|your) (?:model|ratings?|forecasts?) work|methodology
        your record|(?:model|bot) record|how (?:good|well|right) (?:is|are|has|have|does|do|did)"""
    r""" (?:you|your|the model|this model|the bot|this bot|the predictions|the forecasts|hoopcast)
        (?:you|model|bot) (?:been )?(?:right|wrong)|(?:you|model) (?:done|doing)
        your? (?:predictions |forecasts |picks |model )?any good""",
    "ordinary": r"""(?:tell|show|give|let) us|(?:know|wonder|wondering|see|check|tell me) if
        right now|so far|at (?:all|the moment|this point|least)|as of|by the way|make of
        (?:this|the|current) (?:season|year)|going to|i think|in the (?:country|nation)
        (?:are|do|can|should|did) we (?:sure|think|know|believe|expect|trust|see)|we all""",
    "we": r"we|weve|us|ours?|(?:my|our) (?:team|school|guys|squad)|are we|were we",
    "they": r"they|them|their|theyre|theyll",
    "if": r"""what ?if|if|lets? say|suppose|supposing|assume|assuming|imagine|what happens when
        scenario""",
    "run_of_results": rf"""(?:{_WIN}|{_LOSE}) (?:out|every game|all|the rest|both)
        (?:{_WIN}|{_LOSE}) (?:(?:its|their|our|the) )?(?:next|last|final) {_N}
        (?:{_WIN}|{_LOSE}) {_N} (?:straight|in a row|more|of)|(?:run|runs|running) the table
        (?:win|wins|winning) (?:at least )?{_N} games
        (?:go|goes|going|finish|finishes|stay|stays|remain|remains) """
    r"""(?:undefeated|unbeaten|winless|perfect|\d+-\d+)|sweeps?|sweeping|swept|splits?""",
    "absent": r"""(?:is|are|was|were) (?:out|injured|hurt)|without|w/o|sits(?: out)?
        gets (?:hurt|injured)|misses (?:the (?:rest|season|game)|time)""",
    "root": r"""root\w*|cheer\w*|(?:pull|pulling|hope|hoping) for
        (?:wants?|needs?|has|have) to (?:win|lose|do)
        needs? to happen|helps|(?:would|will|can|to|that|games|results) help|scoreboard watch\w*
        (?:games?|results?) (?:that )?matters?|matters? (?:most )?(?:to|for)|matters?
        affects?|impacts?|(?:important|good|best|key|biggest) (?:games?|results?) for
        at stake for""",
    "magic_number": r"""magic (?:numbers?|no)|clinch\w*|eliminat\w+
        tragic number|mathematically|(?:own )?destiny
        (?:lock|locked|locks|wrap|wrapped) up""",
    "fill": r"""fill(?: (?:out|in))?|(?:make|build|pick|give|do) (?:me a|my) bracket|chalk
        pool""",
    "bubble": r"""bubble(?: watch)?|cut ?line|snub\w*|field (?:is )?set
        (?:last|final) (?:playoff )?(?:spots?|berth)
        (?:last|first|next) (?:(?:four|4)(?: teams)?|teams?) (?:in|out|byes)|left out""",
    "opening": r"first (?:four|4)|playin|play in games?|the play in",
    "first_place": r"""(?:first|1st) place|(?:finish|finishes|finishing) (?:first|1st|on top)
        regular season (?:title|championship|champions?|champs?|crown)|share of|best record
        (?:win|wins|winning) the regular season""",
    "outright": r"outright",
    "auto_bid": r"auto(?:matic)? ?(?:bid|berth|qualifier)s?|aq",
    "at_large": r"at large(?: bids?)?",
    "seed": r"(?:top |best |highest )?(?:seeds?|seeded|seedings?|seed line)|home ?court",
    "national": rf"""march madness|(?:ncaa|national) {_TOURNEY}|ncaas|(?:big |the )dance|dancing
        dance|in march|bids?|berth|selection sunday|the field|field of 68""",
    "champion": rf"""national (?:championship|title|champions?|champs?)|natty|{_WIN} it all
        ncaa (?:championship|title|champions?|champs?)|(?:cut|cuts|cutting) down the nets
        (?:go|goes|going) all the way|{_WIN} the whole thing|futures
        any(?:one|body) (?:beat|stop)""",
    "title": r"championships?|titles?|champions?|champs?|chip|crown|trophy|ring|repeat|contenders?",
    "tournament": rf"{_TOURNEY}s?|madness",
    "playoffs": r"play ?offs?|post ?season",
    "conference": r"conferences?|conf|league",
    "make": rf"""make|makes|making|made|reach\w*|qualif\w+
        (?:get|gets|getting|got) (?:in|into|to)
        advanc\w+|miss|misses|missing|a lock|locks?|in or out|safe|alive
        (?:get|gets|getting|got|put|puts) {_N} (?:teams )?in|(?:sneak|squeak|slip)\w* in
        safely|out of it|(?:in|out of) the hunt""",
    "how_far": r"how (?:far|deep)|deep run|make a run|ceiling|go (?:far|deep)|round by round"
    r"|(?:go|goes|going|gets?) (?:f[au]rther|deeper)",
    "bracket": r"brackets?|bracketology|path|road to|draw|regions?|projected field",
    "region": r"east|west|south|midwest",
    "standings": r"""standings?|table|race|picture|(?:leads?|leading|leader of|atop|top of) the
        (?:what|which) place|in (?:first|1st|last)|last place|finish\w*
        (?:whos|who is|who) out of the|(?:left|remaining|still) in the
        (?:how many games|games|how far) (?:back|behind|ahead)
        catch\w*|overtake|tie ?break\w*|ahead of""",
    "poll": r"net(?: rankings?| ratings?)?|(?:ap|coaches)(?: poll)?|polls?|kenpom|rpi|bpi|torvik",
    "top": rf"(?:top|best) ?{_N}|t25|{_N} best",
    "ranked": r"ranked",
    "rankings": r"""(?:power )?(?:rankings?|ratings?)|ranks?|rated|elo|best|top|strongest|greatest
        (?:number|no) (?:1|one)|better|stronger|efficien\w+""",
    "players": r"""players?|roster|lineups?|starters?|starting (?:five|5)|who starts
        (?:scor|rebound|pass)ers?|rotation|in (?:scoring|points)|[pra]pg
        rookies?|freshm[ae]n|guards?|forwards|centers""",
    "injuries": r"injur\w+|hurt|absences?|(?:who|whos|who is) (?:out|missing)|healthy",
    "series": r"series|go(?:es)? the distance|best of (?:3|5|7|three|five|seven)",
    "upsets": r"""upsets|upset (?:alert|picks?|watch)|cinderellas?|sleepers?|underdogs
        bracket busters?""",
    "upset": r"upset",
    "live": r"""live(?: scores?| games?)?|in progress|(?:playing|on|winning|score) (?:right )?now
        halftime""",
    "ended_today": r"(?:started|starts|ended|ends|began|were|was) (?:today|now|right now)",
    "other_season": r"(?:last|previous|next) (?:season|year)s?",
    "last_game": rf"""(?:last|latest|previous|most recent|recent) (?:{_GAME}|result|score|time)
        last (?:play|played|meet|met|face)|(?:play|played|meet|met) last|just played""",
    "results": rf"""results|scores|(?:last|past|previous) (?:{_N}|few)(?: games)?|recent(?:ly)?
        lately|streak|in a row|skid|form|losses|head to head|h2h|game log
        (?:home|road|away) record|record (?:at home|on the road|away|against|vs)
        (?:best|worst|good|bad|biggest|quality|signature) (?:wins?|loss|losses)
        (?:have|has) (?:beaten|lost to)|who (?:beat|has beaten)|peak\w*|slump\w*|momentum""",
    "score": r"(?:final )?score|(?:was|whats|what is) the final|result|recap|what happened"
    r"|who scored",
    "next_game": rf"next {_GAME}|next|up next|when|what time|tip ?off|tip|rematch",
    "schedule": rf"""schedules?|sched|fixtures|calendar|remaining|left|rest of|upcoming|coming up
        next (?:{_N}|few)(?: games)?|(?:still|yet) (?:(?:have|has|got) )?to (?:play|face)""",
    "games": r"games|slate|matchups|scoreboard|(?:what|whats|what is|anything) on|watch\w*|picks",
    "play": r"game|match|matchup|plays?|playing|faces?|facing|meets?|opponent|preview|takes? on",
    "line": r"""spreads?|lines?|cover\w*|favou?red|underdog|(?:live )?dog|margin|money ?line|ml
        by how (?:much|many)|over under|o/u|total|(?:predicted|projected) score
        score prediction|bet\w{0,4}""",
    "team": r"""record|stats|profile|outlook|overview|summary|how many (?:games|wins)|win total
        (?:finish |end )?(?:above|over|below|under|at) 500|winning (?:record|season)
        projected (?:record|wins)|(?:do|does|did) (?:it|they) stand""",
    "odds": r"""odds|chances?|probabilit\w+|likel\w+|predict\w*|forecasts?|favou?rites?|shot
        percent\w*|projections?|pick|who (?:you|ya|u|yall|do (?:you|u)) (?:got|like|have|taking)""",
    "beats": r"beats|defeats|tops|(?:loses|falls) to|knocks (?:off|out)|over|>|takes down|shocks",
    "beat": r"""beat|beating|defeat|(?:lose|losing|fall) to|knock (?:off|out)|take down|handle
        get past|stun|edge out|blow out|hang with|keep up with""",
    "wins": r"wins|loses",
    "win": r"""win|winning|winner|lose|losing|(?:take|steal)s? (?:it|the)
        (?:get|gets|got|take|takes|took) (?:the|a|an|that) (?:w|dub|l)""",
    "past": r"did|didnt|won|lost|played|beaten|happened|went|was|were|howd|met",
    "asks": r"will|can|could|would|should|does|do|is|are|gonna|who|whos|what|whats|how|which|any",
    "hosts": r"hosts?|hosting",
    "at_home": r"at home|home",
    "on_the_road": r"on the road|road|away",
    "neutral": r"neutral(?: (?:floor|court|site))?|hypothetical(?:ly)?",
    "at": r"at|@|visits?|visiting",
    "against": r"vs?|versus|against|x",
    "or": r"or|and|than|,|;|/",
}
# Words that belong to a name, and also say that the team is a women's.
WOMENS_NICKNAMES = r"cowgirls|minutewomen|ladyjacks|wahine|devilettes|techsters|sugar bears"
# Nicknames in the WNBA that are everyday words beside a college's name, as in "Duke's tempo".
EVERYDAY_NICKNAMES = frozenset({"dream", "fever", "fire", "sky", "storm", "sun", "tempo", "wings"})
# Nicknames that a college shares with a better-known team of the NBA.
NBA_NICKNAMES = frozenset(
    [
        "lakers",
        "bulls",
        "warriors",
        "rockets",
        "hawks",
        "hornets",
        "mavericks",
        "blazers",
        "thunder",
        "kings",
        "heat",
        "nets",
    ]
)
