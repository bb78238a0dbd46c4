"""All that we rely on in deepagents beyond its documented API. Look here after an upgrade.

`wording` reads the text that it writes, and `state` reads an agent's state. `internals` uses its
private names. It imports deepagents, so import it by its own name.
"""

from tripdesk.compat.state import *  # noqa: F403
from tripdesk.compat.wording import *  # noqa: F403
