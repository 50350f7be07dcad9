"""A Discord bot with one command: /character species:moth job:botanist turn:True

Install discord.py beside likeness, then run: DISCORD_TOKEN=... python examples/bot.py
"""

import asyncio
import io
import os

import discord
from discord import app_commands

import likeness


def picture_of(species: str, job: str | None, turn: bool) -> discord.File:
    # Unlike dress(), which warns and goes on, change() refuses a choice that does not exist.
    character = likeness.change({}, {"species": species, "job": job})
    look = likeness.dress(character)
    data = likeness.draw(
        look, scale=4, background="plasteel", turntable=turn, format="gif" if turn else "png"
    )
    return discord.File(io.BytesIO(data), "character.gif" if turn else "character.png")


@app_commands.command(description="Draws a character")
async def character(
    interaction: discord.Interaction, species: str, job: str | None = None, turn: bool = False
) -> None:
    try:
        # Drawing releases the GIL, so the bot goes on answering meanwhile.
        file = await asyncio.to_thread(picture_of, species, job, turn)
    except likeness.Error as error:
        await interaction.response.send_message(discord.utils.escape_markdown(str(error)), ephemeral=True)
    else:
        await interaction.response.send_message(file=file)


@character.autocomplete("species")
async def suggest_species(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    entries = [entry for entry in likeness.catalogue("species") if typed.lower() in entry.name.lower()]
    return [app_commands.Choice(name=entry.name, value=entry.id) for entry in entries[:25]]


class Bot(discord.Client):
    async def setup_hook(self) -> None:
        commands = app_commands.CommandTree(self)
        commands.add_command(character)
        await commands.sync()


if __name__ == "__main__":
    bot = Bot(intents=discord.Intents.default(), allowed_mentions=discord.AllowedMentions.none())
    bot.run(os.environ["DISCORD_TOKEN"])
