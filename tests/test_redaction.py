"""What counts as a secret, and what does not. The secrets here are made up as the tests run."""

import base64
import json
import random
import string

import pytest

from tripdesk.paths import SHIPPED, visible_files
from tripdesk.redaction import REMOVED, Redactor, redact


def made_up(length, letters=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(letters, k=length))


def encoded(data):
    return base64.urlsafe_b64encode(json.dumps(data).encode()).decode().rstrip("=")


JWT = f"{encoded({'alg': 'HS256', 'typ': 'JWT'})}.{encoded({'sub': '12345678'})}.{made_up(43)}"
PEM = (
    f"-----BEGIN RSA PRIVATE KEY-----\n{made_up(64)}\n{made_up(63)}\n-----END RSA PRIVATE KEY-----"
)
PLACES = [
    'model = ChatOpenAI(api_key=SecretStr("@"))',
    'TAVILY_API_KEY: str = "@"',
    "DB_PASSWORD: Final[str | None] = '@'",
    'os.environ.setdefault("SERP_API_KEY", "@")',
    'os.environ.setdefault(\n    "SERP_API_KEY",\n    "@",\n)',
    'os.environ["X_TOKEN"] = os.getenv("X_TOKEN", "@")',
    'key = os.getenv("X_API_KEY") or "@"',
    'os.environ["AWS_SECRET_ACCESS_KEY"] = "@"',
    'CLIENT_SECRET = (\n    "@"\n)',
    'connect(user=name, password="@", token=other)',
    '{"x-api-key": "@"}',
    r'"{\"password\": \"@\"}"',
    "%env MY_API_KEY=@",
    "é export DB_PASSWORD=@\r\n",
    "smtp:\n  password: @\n",
    "https://host.test/v1?api_key=@&q=paris",
]


@pytest.mark.parametrize("place", PLACES)
def test_a_value_with_a_secrets_name_is_removed_whatever_it_looks_like(place):
    for secret in (made_up(32), made_up(32, "0123456789abcdef"), f"{made_up(20)}/+{made_up(18)}"):
        assert redact(place.replace("@", secret)) == place.replace("@", REMOVED)
    assert redact(place.replace("@", "hunter2!")) == place.replace("@", REMOVED)


@pytest.mark.parametrize(
    "secret",
    [JWT, PEM, "gsk_" + "a1B2" * 13, f"tvly-dev-{made_up(32)}", f"AIza{made_up(35)}"],
    ids=["jwt", "pem", "groq", "tavily", "google"],
)
def test_a_key_of_a_known_shape_is_removed_wherever_it_stands(secret):
    assert redact(f"It is\n{secret}\nI think.") == f"It is\n{REMOVED}\nI think."


@pytest.mark.parametrize("scheme", ["postgresql", "mysql+pymysql", "redis", "https"])
@pytest.mark.parametrize("password", ["postgres", "p%40ss", "Tr0ub@dor", made_up(20)])
def test_a_url_loses_only_its_password(scheme, password):
    url = f"{scheme}://postgres:{{}}@db.example.com:5432/postgres"
    assert redact(url.format(password)) == url.format(REMOVED)


@pytest.mark.parametrize(
    "text",
    [
        'api_key = os.environ["GROQ_API_KEY"]',
        "api_key=load_key_from_vault_v2(name), password=settings.db_password, secret=my_secret2",
        'password = getpass("Password: "), input("Name")',
        'needed = ["GROQ_API_KEY", "OPENAI_API_KEY"]; fields = ["password", "username"]',
        'PARTITION_KEY = "thread_id"; key="/skills/refunds/SKILL.md"; sort_key: "2026-03-02"',
        'url = f"postgresql://bob:{password}@db/a"; api_key="<your key>"; API_KEY=$GROQ_API_KEY',
        "task-runner-for-the-booking-desk-2 and sk-learn-is-a-library-for-python",
        "def connect(password: SecretStr, api_key: Optional[str] = None): ...",
        "max_tokens=100000, Basic understanding-of-the-library",
    ],
)
def test_ordinary_text_stays(text):
    assert redact(text) == text


def test_a_secret_found_in_one_place_is_removed_in_all(tmp_path, monkeypatch):
    monkeypatch.setenv("OTHER_API_KEY", "odd-shape-1")
    env = "THIRD_TOKEN=odd-shape-2\nDB=postgresql://a:odd-shape-3@db/a\nPARTITION_KEY=thread_id"
    (tmp_path / ".env").write_text(env, encoding="utf-8-sig")
    traceback = "api_key\x1b[38;5;241m=\x1b[39m'odd-shape-5'"
    run = {
        "said": [f"odd-shape-{n}" for n in range(1, 7)] + ["thread_id", 7],
        "args": {"password": "odd-shape-4", "db_password": "hunter"},
        "shown": [traceback, "secret=&#34;odd-shape-6&#34;"],
    }
    clean = redact(run, tmp_path / "below")
    assert clean["said"] == [*[REMOVED] * 6, "thread_id", 7]
    assert "odd-shape" not in str(clean) and "hunter" not in str(clean)


def test_lines_are_numbered_as_in_the_original():
    text = f'one\n{PEM}\nsix\npassword = "hunter2"\n'
    assert Redactor().clean_text(text)[1] == [2, 7]


def test_public_text_is_never_altered(monkeypatch):
    monkeypatch.setenv("DB_PASSWORD", "thread_id")
    texts = [
        (SHIPPED / part / name).read_text(encoding="utf-8", errors="replace")
        for part in ("solutions", "data")
        for name in visible_files(SHIPPED / part)
    ]
    redactor = Redactor(public="".join(texts))
    redactor.learn(texts)
    assert [lines for text in texts if (lines := redactor.clean_text(text)[1])] == []
