"""`python -m benchmarks`. Each module's `measure` gives rows of (label, ours, baseline)."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests" / "support"))  # For the stand-in server and the browser harness.
