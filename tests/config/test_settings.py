import pytest

from config.settings import Settings, SettingsError, load_settings

CLEAN = (
    "LINE_CHANNEL_SECRET=abc123\nDEFAULT_LANGUAGE=zh-TW\nMONTHLY_PUSHES=500\nWAKE_WORDS=小旅,bot\n"
)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("=", " = ").replace("\n", "  \n"),
        CLEAN.replace("abc123", "“abc123”").replace("500", "５００").replace(",", "， "),
        CLEAN.lower().replace("zh-tw", "ZH_tw") + "OPENAI_API_KEY=\nOPENAI_MODEL= \n",
        CLEAN
        + "LINE_CHANNEL_SECRET=\nmonthly_pushes=''\nWAKE_WORDS=  \n",  # Pasted above the blanks.
        "SECRET=abc123\n" + CLEAN.replace("abc123", "${SECRET}").strip(),
    ],
)
def test_env_files_as_people_save_them(tmp_path, saved):
    (tmp_path / ".env").write_bytes(saved.encode())
    settings = load_settings()
    assert settings.line_channel_secret.get_secret_value() == "abc123"
    assert (settings.default_language, settings.monthly_pushes) == ("zh-TW", 500)
    assert settings.wake_words == ("小旅", "bot")
    assert (settings.has_model, settings.openai_model) == (False, "gpt-6-luna")


def test_quotes_pasted_into_a_dashboard_are_dropped(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", ' "postgres://u:p@db/bot"\n')
    assert load_settings().database_url == "postgresql+psycopg://u:p@db/bot"


def test_every_fault_is_named_at_once_without_its_value(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql://root:hunter2@db/bot")
    monkeypatch.setenv("TURN_SECONDS", "soon")
    monkeypatch.setenv("OPENAI_BASE_URL", "hunter2")
    with pytest.raises(SettingsError) as raised:
        load_settings()
    assert all(
        name in str(raised.value) for name in ("DATABASE_URL", "TURN_SECONDS", "OPENAI_BASE_URL")
    )
    assert "hunter2" not in str(raised.value)


def test_a_file_that_is_not_utf8_says_so(tmp_path):
    (tmp_path / ".env").write_text(CLEAN, "utf-16")
    with pytest.raises(SettingsError, match="not UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    "line", ["MONTHLY_SPEND_USD＝2", "MONTHLY_SPEND_USD: 2", "MONTHLY_SPEND_USD 2"]
)
def test_a_limit_that_cannot_be_read_is_not_silently_the_default(tmp_path, line):
    (tmp_path / ".env").write_text(f"# Limits\n\n{line}\n", "utf-8")
    with pytest.raises(SettingsError, match="Line 3 of"):
        load_settings()


def settings_from(tmp_path, text):
    (tmp_path / ".env").write_text(text, "utf-8")
    return load_settings()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("BOT_PERSONA=We are the #1 inn", "cut BOT_PERSONA at its #"),
        ("bot_greeting = #1 in Kyoto", "cut BOT_GREETING at its #"),
        ("BOT_NAME=“さくら　#2”", "cut BOT_NAME at its #"),
        ('BOT_NAME="Inn\nCONTACT=me@example.com"', "opens a quote"),
        ('BOT_PERSONA="Rooms cost ${price}"', "names no variable"),
        ("BOT_NAME＝Inn", "full-width or invisible"),
        ("ＢＯＴ＿ＮＡＭＥ=Inn", "full-width or invisible"),
        ("CONTACT=me@example.com\n\ufeffBOT_NAME=Inn", "full-width or invisible"),
        ('BOT_NAME="Inn”', "one straight"),
        ('BOT_GREETING="Welcome to "Inn"!"', "any inside it"),
        (r'FACTS_FILE="C:\tabibot\facts.md"', "backslashes in FACTS_FILE"),
        ("MONTHLY_PUSHES=1.000", "no thousands separator"),
        ("STAFF_USER_IDS=@hanako", "STAFF_USER_IDS.*item 1 is not a user ID"),
        (f"STAFF_USER_IDS=U{'a' * 32} U{'b' * 31}", "item 2 is not a user ID"),
        (f"BOT_SUGGESTIONS={'a' * 101}", "BOT_SUGGESTIONS.*at most 100"),
    ],
)
def test_a_value_that_would_be_misread_is_refused(tmp_path, line, cause):
    with pytest.raises(SettingsError, match=cause):
        settings_from(tmp_path, line)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ('BOT_PERSONA="We are the #1 inn" # ours', "We are the #1 inn"),
        ("BOT_NAME=Sakura\xa0Inn", "Sakura Inn"),
        ("BOT_PERSONA=We like C#", "We like C#"),
        ("BOT_GREETING=“Sakura” means “cherry”", "“Sakura” means “cherry”"),
        ("BOT_GREETING=‘We’re open’", "We’re open"),
        ("BOT_GREETING=Hello\\nようこそ", "Hello\nようこそ"),
        ("BOT_SUGGESTIONS=“Wi-Fi, please?” ｜ “朝食は？”|", ("Wi-Fi, please?", "朝食は？")),
        ("MONTHLY_PUSHES=500 # the light plan", 500),
        ("HOME_ASSISTANT_LIGHTS=light.a light.b", ("light.a", "light.b")),
    ],
)
def test_a_value_is_read_as_meant(tmp_path, line, meant):
    assert getattr(settings_from(tmp_path, line), line.partition("=")[0].lower()) == meant


@pytest.mark.parametrize(
    "form", ["{} {}", "{}　{}", "{}，{}、", '["{}", "{}"]', "ID {}\u200b; ID {}", "{0},{1},{0}"]
)
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_user_ids_however_they_are_listed(tmp_path, form, case):
    ids = ("U" + "a1" * 16, "U" + "b2" * 16)
    assert (
        settings_from(tmp_path, f"STAFF_USER_IDS={case(form.format(*ids))}").staff_user_ids == ids
    )


@pytest.mark.parametrize("mark", ["\\", "¥", "￥", "＼"])
def test_a_line_break_as_each_keyboard_types_it(mark):
    assert Settings(bot_greeting=f"ようこそ{mark}n¥900").bot_greeting == "ようこそ\n¥900"


@pytest.mark.parametrize("typed", ["$20", "＄２０", "US$20", "20 usd", "20$"])
def test_dollars_with_their_sign(typed):
    assert Settings(monthly_spend_usd=typed).monthly_spend_usd == 20


@pytest.mark.parametrize("setting", ["BOT_GREETING", "BOT_PERSONA", "BOT_ADDRESS"])
@pytest.mark.parametrize(
    "rest",
    [
        "ようこそ",
        "Welcome",
        "Welcome to the inn!\nОтдыхайте\n\nยินดีต้อนรับ",
        "Ｗｉ－Ｆｉ　あります",
        "パスワード=sea",
        "https://example.com/?room=1",
    ],
)
def test_a_value_that_runs_on_is_told_how_to_write_several_lines(tmp_path, setting, rest):
    with pytest.raises(SettingsError) as raised:
        settings_from(tmp_path, f"BOT_NAME=Inn\n{setting}=Hello\n{rest}\nCONTACT=me@example.com")
    [fault] = str(raised.value).splitlines()
    assert fault.startswith(f"Line 3 of .env looks like more of {setting}. To write several lines")

    lines = f"Hello\n{rest}"
    for cured in (f'"{lines}"', lines.replace("\n", "\\n")):
        assert getattr(settings_from(tmp_path, f"{setting}={cured}"), setting.lower()) == lines


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("BOT_GREETING=Hello\nBOT_NAME＝民宿", "Line 2 .*full-width"),
        ("BOT_GREETING=Hello\nBOT_NAME: 民宿", "Line 2 .*Write it as NAME=value.$"),
        ("MONTHLY_PUSHES=5\nここから設定", "Line 2 .*start it with #"),
        ('BOT_NAME=Inn\nBOT_GREETING="Hello\nようこそ', "Line 3 .*more of BOT_GREETING"),
    ],
)
def test_an_unreadable_line_gets_the_advice_that_fits_it(tmp_path, text, advice):
    with pytest.raises(SettingsError, match=advice):
        settings_from(tmp_path, text)
