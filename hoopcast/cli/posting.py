"""`hoopcast post`: the webhooks' scheduled posts, from cron."""

from datetime import UTC, datetime

import click

from hoopcast.home import Home
from hoopcast.model.errors import OperationalError, UserError


@click.command()
@click.option("--preview", is_flag=True, help="Print what each would hold now, and send nothing.")
def post(preview: bool) -> None:
    """Send the webhooks' posts that are due. Running it again never repeats one."""
    import asyncio
    from contextlib import closing

    from hoopcast.bot.posts.schedule import Calendar, sample
    from hoopcast.home.saved_forecasts import SavedForecasts
    from hoopcast.service.discord_service import DiscordService
    from hoopcast.terminal import text_of

    home = Home.from_environment()
    discord = DiscordService(home, SavedForecasts(home), lambda: datetime.now(UTC), once=True)
    with closing(discord):
        options = discord.options
        if not discord.enabled:
            raise UserError("Set DISCORD_WEBHOOK_URL, or add [[webhooks]] to hoopcast.toml.")
        if not (forecasts := list(options.forecasts())):
            raise UserError("There is no forecast yet. Run `hoopcast refresh` to make one.")
        if preview:
            calendars = [Calendar(forecast) for forecast in forecasts]
            for number, webhook in enumerate(discord.webhooks, 1):
                subscription = webhook.subscription(forecasts, options.default_league)
                posts = sample(calendars, subscription, options.clock())
                texts = [text_of(answer) for _, answer in posts] or ["No games just now."]
                click.echo("\n\n".join([f"Webhook {number}", *texts, ""]))
            return
        tally = asyncio.run(discord.tick())
    click.echo(f"Posts sent: {tally['sent']}.", err=True)
    if tally["failed"]:
        raise OperationalError(f"Posts that failed: {tally['failed']}.")


COMMANDS = [post]
