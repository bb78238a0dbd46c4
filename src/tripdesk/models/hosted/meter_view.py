"""The `meter()` view: the tokens that language models have spent."""

from dataclasses import dataclass

from tripdesk.models.choose import DEFAULT_HOSTED, PRACTICE, chosen
from tripdesk.models.hosted import meter as spending
from tripdesk.models.hosted import settings
from tripdesk.models.hosted.settings import MODEL
from tripdesk.text import counted
from tripdesk.ui.view import Notice, View, render, show

FREE_TOKENS_A_DAY = 200_000
"""For the default model, on Groq's free tier."""

_NOTHING_SPENT = Notice(
    "plain", "No tokens spent.", "The practice model is free. With a key, this counts your tokens."
)


@dataclass(frozen=True, repr=False)
class MeterView(View):
    here: tuple[spending.Spend, ...]
    today: tuple[spending.Spend, ...]

    def lines(self) -> dict[str, str]:
        return {
            "This notebook": _total(self.here),
            "The whole course, in the last 24 hours": _total(self.today),
        }

    def share(self) -> float:
        """Of the free tier's day. Groq does not count cached tokens against it."""
        spends = (spend for spend in self.today if spend.model == DEFAULT_HOSTED)
        return sum(s.sent - s.cached + s.received for s in spends) / FREE_TOKENS_A_DAY

    def footnote(self) -> str:
        percent = f"{self.share():.0%}" if self.share() >= 0.01 else "under 1%"
        share = f"That is {percent} of the {FREE_TOKENS_A_DAY:,} a day on Groq's free tier"
        source = "These are the provider's own counts, for models from get_model()."
        return f"{share}. {source}" if self.share() else source

    def html(self) -> str:
        return render("meter", view=self)

    def text(self) -> str:
        return "\n".join([*(f"{k}: {v}" for k, v in self.lines().items()), self.footnote()])


def _total(spends: tuple[spending.Spend, ...]) -> str:
    sent, received = sum(s.sent for s in spends), sum(s.received for s in spends)
    cached = sum(spend.cached for spend in spends)
    of_them = f", {cached:,} of them cached" if cached else ""
    return (
        f"{sent + received:,} tokens in {counted(len(spends), 'request')} "
        f"({sent:,} sent{of_them}; {received:,} received)."
    )


def meter() -> View:
    """Show the tokens that hosted models have spent, by the provider's own counts."""
    here = tuple(spending.this_process)
    today = tuple(spending.last_day()) if here or settings.exported(MODEL) != PRACTICE else ()
    idle = not here and not today and chosen() == PRACTICE
    return show(_NOTHING_SPENT if idle else MeterView(here, today))
