"""Pictures that go with a message."""

import base64
import io
import json

import pytest
from PIL import Image

from opencore import InvalidValueError
from tests.plugins.ai.servers import Reply


def photo(width=3000):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[18] = "GPSMARK"
    Image.new("RGB", (width, width // 2), "teal").save(data := io.BytesIO(), "JPEG", exif=exif)
    return data.getvalue()


def pictures_in(request):
    parts = (part for each in request["messages"] if isinstance(each["content"], list) for part in each["content"])
    return [base64.b64decode(part["image_url"]["url"].partition(",")[2]) for part in parts if "image_url" in part]


@pytest.mark.parametrize(("width", "sent_width"), [(3000, 1568), (200, 200)])
def test_the_model_gets_it_at_a_usable_size_without_its_position(driver, server, width, sent_width):
    server.replies.append(Reply("I see."))
    assert driver.ask("Make it look like this", pictures=[photo(width)]) == "finished"
    (sent,) = pictures_in(server.requests[-1])
    assert (Image.open(io.BytesIO(sent)).width, b"GPSMARK" in sent) == (sent_width, False)
    assert len(driver.last("user")["pictures"]) == 1


def test_a_model_that_takes_none_goes_on_and_the_user_is_told(driver, server):
    server.replies += [Reply("This model does not support images", status=400, once=True), Reply("Words only.")]
    assert driver.ask(pictures=[photo(20)]) == "finished"
    assert (pictures_in(server.requests[-1]), "takes no pictures" in driver.last("notice")["message"]) == ([], True)


def test_earlier_attachments_give_way_to_the_latest(driver, server):
    for width in (20, 40):
        server.replies.append(Reply("I see."))
        driver.ask(pictures=[photo(width)] * 8)
    assert [Image.open(io.BytesIO(each)).width for each in pictures_in(server.requests[-1])] == [40] * 8
    assert "dropped to save room" in json.dumps(server.requests[-1]["messages"])


@pytest.mark.parametrize(("pictures", "message"), [([b"%PDF-1.7"], "no PNG"), ([photo(8)] * 9, "up to 8")], ids="ab")
def test_what_cannot_be_attached_is_refused(driver, pictures, message):
    with pytest.raises(InvalidValueError, match=message):
        driver.conversation.send("Like this", pictures=pictures)
    assert driver.events == []
