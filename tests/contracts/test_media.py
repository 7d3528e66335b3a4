"""Voice notes and photos, in the bot's own requests."""

import pytest

from agent.models import transcription
from domain.dialogue import ModelError
from tests.contracts import samples
from tests.contracts.fields import paths_in
from tests.contracts.services import PHOTOS, TRANSCRIPTION, is_openai

NO_SUCH_ENDPOINT = (404, 405, 501)


@pytest.mark.contract(TRANSCRIPTION)
def test_a_voice_note_is_accepted_and_billed_by_its_length(
    watched, settings, traffic, deadline, unproven
):
    sound = samples.tone()
    traffic.count()
    try:
        watched.pay(watched.client.transcribe(sound, "zh-TW", deadline)[1])
    except ModelError as error:
        # The client drops the server's own words, which can quote the key.
        refusal = error.__context__
        is_absent = getattr(refusal, "status", None) in NO_SUCH_ENDPOINT
        if is_absent and "model_not_found" not in refusal.codes and not is_openai(settings):
            unproven("voice notes, since the model server has no transcription endpoint")
            return
        sent = ["file", *transcription.request(settings, sound, "zh-TW")["body"]]
        named = filter(refusal.names, sent) if error.fault == "refused_request" and refusal else ()
        traffic.differs("Transcription", "".join(f"it refused `{n}`; " for n in named) + str(error))
    for body in watched.bodies:
        traffic.require("Transcription", ["text", "usage.seconds"], set(paths_in(body)))
        if "seconds" in (usage := body.get("usage") or {}):
            assert usage["seconds"] == pytest.approx(samples.TONE_SECONDS, abs=1), (
                f"Transcription: `usage.seconds` is {usage['seconds']} "
                f"for {samples.TONE_SECONDS} seconds of sound"
            )


@pytest.mark.contract(PHOTOS)
def test_a_photo_is_accepted_and_seen(watched, prompt_for, deadline):
    """The colour shows up a server that drops the picture without a word."""
    question = "Which colour fills this photo? Answer in one word."
    prompt = prompt_for(question, photo=samples.green_square())
    said = watched.complete(prompt, deadline).message.text
    assert "green" in said.lower(), f"The model did not see a green `image_url`: {said[:80]!r}"
