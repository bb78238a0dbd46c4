"""The planner's own tools."""

RUPEES_FOR_ONE = {"euro": 92, "yen": 0.58, "lira": 2.4}


def convert_price(rupees: int, currency: str) -> str:
    """Convert a price from rupees to a local currency: euro, yen or lira."""
    rate = RUPEES_FOR_ONE.get(currency.lower())
    if rate is None:
        return f"There is no rate for {currency}. Use one of: {', '.join(RUPEES_FOR_ONE)}."
    return f"{rupees:,} rupees is about {rupees / rate:,.0f} {currency}."


def book_trip(city: str) -> str:
    """Book a trip to a city. This charges the traveller."""
    return f"Booked a trip to {city}."  # A real desk would call its booking system here.
