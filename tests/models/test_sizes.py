"""Token estimates, and what of a message they cover."""

# ruff: noqa: RUF001 (other scripts are the subject)

import base64
import json
import random

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from tripdesk.models import tokens
from tripdesk.models.request_parts import message_piece
from tripdesk.models.tokens import estimate

# Model-written texts that the estimate was not fitted to, each with its real count under o200k.
COUNTED = {
    "English": (
        "Please book a quiet hotel near the station for three nights. We arrive late on "
        "Friday, so the desk must still be open. If breakfast costs extra, tell me the price "
        "before you confirm.",
        39,
    ),
    "German": (
        "Bitte buchen Sie für drei Nächte ein ruhiges Hotel in der Nähe des Bahnhofs. Wir "
        "kommen am Freitag spät an, daher muss die Rezeption noch geöffnet sein. Falls das "
        "Frühstück extra kostet, nennen Sie mir vorher den Preis.",
        48,
    ),
    "Russian": (
        "Пожалуйста, забронируйте тихую гостиницу рядом с вокзалом на три ночи. Мы приедем в "
        "пятницу поздно вечером, поэтому стойка должна работать. Если завтрак оплачивается "
        "отдельно, сначала сообщите мне цену.",
        53,
    ),
    "Hindi": (
        "कृपया स्टेशन के पास तीन रातों के लिए एक शांत होटल बुक करें। हम शुक्रवार को देर से "
        "पहुँचेंगे, इसलिए रिसेप्शन खुला होना चाहिए। अगर नाश्ते का शुल्क अलग है, तो पहले मुझे "
        "कीमत बताएँ।",
        53,
    ),
    "Japanese": (
        "駅の近くの静かなホテルを三泊予約してください。金曜日の夜遅くに到着するので、フロ"
        "ントが開いている必要があります。朝食が別料金の場合は、確定する前に値段を教えてく"
        "ださい。",
        57,
    ),
    "Chinese": (
        "请在车站附近预订一家安静的酒店，住三个晚上。我们星期五很晚才到，所以前台必须还有"
        "人值班。如果早餐需要另外付费，请在确认之前告诉我价格。",
        46,
    ),
    "numeric JSON": (
        json.dumps([{"night": n, "price": 4180 + 37 * n, "rating": n / 4} for n in range(20)]),
        421,
    ),
}
TEXT = "The ferry leaves at dawn. " * 200
ENCODED = base64.b64encode(TEXT.encode()).decode()


@pytest.mark.parametrize("kind", COUNTED)
def test_an_estimate_is_within_a_third_of_the_real_count(kind):
    text, real = COUNTED[kind]
    assert estimate(text) == pytest.approx(real, rel=1 / 3)


def test_a_few_numbers_do_not_change_an_english_estimate():
    text = "Start each day with Day 1 and so on. " + COUNTED["English"][0]
    assert estimate(text) == round(len(text) / 4.8)


@pytest.mark.parametrize(
    "message",
    [
        HumanMessage([{"type": "text-plain", "text": TEXT, "mime_type": "text/plain"}]),
        HumanMessage([{"type": "file", "base64": ENCODED, "mime_type": "text/csv"}]),
        HumanMessage([{"type": "file", "source_type": "text", "text": TEXT}]),
        HumanMessage([{"type": "file", "file": {"file_data": f"data:text/csv;base64,{ENCODED}"}}]),
        HumanMessage([{"type": "document", "source": {"type": "text", "data": TEXT}}]),
        AIMessage([{"type": "reasoning", "reasoning": TEXT}]),
        AIMessage([{"type": "thinking", "thinking": TEXT, "signature": ENCODED}]),
        AIMessage([{"type": "reasoning", "summary": [{"type": "summary_text", "text": TEXT}]}]),
        ToolMessage([{"type": "json", "json": {"notes": TEXT}}], tool_call_id="1"),
    ],
    ids=lambda message: message.content[0]["type"],
)
def test_text_counts_in_any_kind_of_block(message):
    piece = message_piece(message, None, ())
    assert (piece.tokens, piece.uncounted) == (pytest.approx(estimate(TEXT), rel=0.05), 0)


def test_skipping_the_prose_finds_the_same_data():
    pieces = [*' \n\t"[{:,.%', "  ", "7", "2024", "٣", "key", '"key":', "some plain words " * 3]
    pick = random.Random(0)
    for _ in range(2_000):
        text = "".join(pick.choices(pieces, k=pick.randrange(60)))
        assert tokens._data_in(text) == tokens._DATA.findall(text), text
