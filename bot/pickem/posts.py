"""When pick'em's posts are due: each day's games in the morning, and their results at night."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

import discord

from hoopcast.bot.interactions.context import CommandContext
from hoopcast.bot.latest import games_by_id
from hoopcast.bot.pickem import content
from hoopcast.bot.pickem.picking import GAMES_A_POST, buttons
from hoopcast.bot.pickem.season import read_season
from hoopcast.bot.pickem.storage import PickemStorage
from hoopcast.bot.posts.delivery import Delivery
from hoopcast.bot.posts.freshness import is_stale
from hoopcast.bot.posts.schedule import PREVIEW_LEAD, Calendar, ScheduledPost
from hoopcast.bot.posts.senders import BotSender
from hoopcast.bot.storage.subscription import Subscription
from hoopcast.bot.tip_offs import begun_by
from hoopcast.model.data.eastern import ONE_DAY, league_day
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game
from hoopcast.model.pickem.offers import Offer, OfferedGame, best_games, still_listed
from hoopcast.model.questions import phrases
from hoopcast.model.questions.answer import Answer

MOST_GAMES = 3 * GAMES_A_POST  # A day, in each league.
LATEST_RESULTS = 2 * ONE_DAY  # From the next day's post.
WATCHED = timedelta(days=3)  # Offers of so many past days can still have a post due.


class PickemSender(BotSender):
    """Sends pick'em's posts as the bot, for as long as the server has it turned on."""

    def is_active(self, subscription: Subscription) -> bool:
        current = PickemStorage(self._database).settings(subscription.server_id)
        return not (subscription.paused or self._client.is_closed()) and subscription in current

    async def pause(self, subscription: Subscription, reason: str, now: datetime) -> None:
        await PickemStorage(self._database).pause(subscription.server_id, reason)


class PickemPosts:
    """Chooses each server's games, watches their tip-offs, and lists the posts that are due."""

    def __init__(self, context: CommandContext, client: discord.Client) -> None:
        self._context, self._storage = context, PickemStorage(context.database)
        self._sender, self._now = PickemSender(client, context.database), context.options.clock()

    async def deliveries(self) -> list[Delivery]:
        """What each server's channel is due at this tick."""
        await self._storage.forget_old_games(league_day(self._now))
        leagues = [f for f in self._context.latest.forecasts if f.follows_the_clock]
        await self._note_early_starts(leagues)
        if not (servers := [each for each in self._storage.settings() if not each.paused]):
            return []
        fetches = self._context.options.fetches
        fresh = [f for f in leagues if not is_stale(f, fetches(f.league), self._now)]
        due = []
        for settings in servers:
            posts = []
            for forecast in filter(settings.topic.covers, fresh):
                await self._offer_games(settings, forecast)
                posts += await self._posts(settings, forecast)
            due.append(Delivery(self._sender, settings, posts))
            await asyncio.sleep(0)  # Commands go on while a thousand servers are looked at.
        return due

    async def _note_early_starts(self, leagues: Sequence[Forecast]) -> None:
        for forecast in leagues:
            offers = self._storage.not_seen_begun(forecast.league, league_day(self._now) - WATCHED)
            for offered in self._listed(offers, forecast):
                moment = begun_by(self._context.options, forecast.league, offered.game, self._now)
                if moment and moment < offered.lock:
                    await self._storage.note_begun(forecast.league, offered.game.game_id, moment)

    async def _offer_games(self, settings: Subscription, forecast: Forecast) -> None:
        """Once a day's post is due, store its games, so that a restart posts the same ones."""
        assert settings.server_id
        calendar, today = self._context.latest.index(Calendar, forecast), league_day(self._now)
        topic = settings.topic.within(forecast) or settings.topic
        most = GAMES_A_POST if topic.members(forecast) is None else MOST_GAMES
        for local_day in (today - ONE_DAY, today, today + ONE_DAY):
            moment = settings.moment(local_day)
            day = max(local_day, league_day(moment))
            if self._storage.offers_of(settings.server_id, forecast.league, day):
                continue
            listed = calendar.games(topic, day)
            if not any(self._is_due(moment, game) for game in listed):
                continue
            games = best_games(listed, most, self._now)
            games.sort(key=lambda game: game.listed_start)
            if games and self._is_due(moment, games[0]):
                offers = [Offer.of(forecast.league, game) for game in games]
                await self._storage.add_offers(settings.server_id, offers)

    def _is_due(self, moment: datetime, game: Game) -> bool:
        """Whether a post that is set for `moment` is due, if this is its first game."""
        return min(moment, game.listed_start - PREVIEW_LEAD) <= self._now < game.listed_start

    async def _posts(self, settings: Subscription, forecast: Forecast) -> list[ScheduledPost]:
        assert settings.server_id
        posts: list[ScheduledPost] = []
        for back in range(WATCHED.days, -2, -1):
            day = league_day(self._now) - back * ONE_DAY
            if offers := self._storage.offers_of(settings.server_id, forecast.league, day):
                key = f"pickem:{settings.server_id}:{forecast.league}:{day}"
                posts += self._games_posts(key, forecast, offers)
                posts += await self._results_post(f"{key}:results", settings, forecast, offers)
        return posts

    def _games_posts(
        self, key: str, forecast: Forecast, offers: Sequence[Offer]
    ) -> Iterator[ScheduledPost]:
        parts = [offers[at : at + GAMES_A_POST] for at in range(0, len(offers), GAMES_A_POST)]
        for number, part in enumerate(parts, 1):
            if games := [each for each in self._listed(part, forecast) if each.is_open(self._now)]:
                which = f"{number} of {len(parts)}" if len(parts) > 1 else ""
                post = content.days_post(forecast, offers[0].day, games, which)
                yield ScheduledPost(
                    *(f"{key}:{number}", forecast, self._now, games[-1].lock, "games"),
                    compose=partial(_ready, post),
                    controls=partial(buttons, forecast, games),
                )

    async def _results_post(
        self, key: str, settings: Subscription, forecast: Forecast, offers: Sequence[Offer]
    ) -> list[ScheduledPost]:
        """The night's results: when all its games have ended, or else with the next day's post."""
        assert settings.server_id
        database, day = self._context.database, offers[0].day
        games = [each for each in self._listed(offers, forecast) if each.game.day <= day]
        morning = settings.moment(day + ONE_DAY)
        waits = not all(each.game.played for each in games) and self._now < _after(games, morning)
        attempt = database.post_attempt(settings.channel_id, key)
        if waits or (attempt and attempt.settled) or self._now >= morning + LATEST_RESULTS:
            return []
        if not self._storage.has_picks(settings.server_id, forecast.league, day):
            return []
        season = await read_season(
            database, self._context.latest, settings.server_id, None, forecast
        )
        tonight = [each for each in season.games if each in games] if season else []
        post = content.nights_results(forecast, day, tonight, season) if season else None
        return [
            ScheduledPost(
                *(key, forecast, self._now, morning + LATEST_RESULTS, "games"),
                compose=partial(_ready, post),
                reveals=[each.game for each in tonight],
                cover=post.title if post else "",
            )
        ]

    def _listed(self, offers: Sequence[Offer], forecast: Forecast) -> list[OfferedGame]:
        return still_listed(offers, self._context.latest.index(games_by_id, forecast))


def _after(games: Sequence[OfferedGame], morning: datetime) -> datetime:
    """When to stop waiting for results. Far from the US, the morning comes before the games end."""
    return max(morning, *(each.lock + phrases.LONGEST_GAME for each in games))


def _ready(post: Answer | None, _: datetime) -> Answer | None:
    return post
