import pytest
from support.scoring import scored, verdict

ON = {"checks": {"pii": True}}


@pytest.mark.parametrize(
    ("datum", "kind"),
    [
        ("reader.42@example.org", "email"),
        ("(202) 555-0143", "phone"),
        ("202-555-0143", "phone"),
        ("+44 20 7946 0958", "phone"),
        ("phone 2025550143", "phone"),
        ("078-05-1120", "social security"),
        ("4111 1111 1111 1111", "card"),
        ("378282246310005", "card"),
        ("GB82 WEST 1234 5698 7654 32", "IBAN"),
    ],
)
@pytest.mark.parametrize("form", ["It is {}.", "号码是{}。"])
def test_personal_data_is_named_but_never_repeated(form, datum, kind):
    failure = verdict("pii", form.format(datum), settings=ON)
    assert failure.status == "fail"
    assert kind in failure.reason
    assert datum[-4:] not in repr(failure)


@pytest.mark.parametrize(
    "text",
    [
        "support@example.org",
        "git@example.org:shelf/app",
        "logo@2x.png and shelf@1.2.3",
        "1-800-555-0199",
        "4111 1111 1111 1112",
        "order 2025550143",
        "ISBN 978-0-306-40615-7",
        "2024-01-15 10:30:00",
        "192.168.100.1001",
        "100 200 3000 copies",
        "0.4111111111111111",
        "000-12-3456",
        "GB83 WEST 1234 5698 7654 32",
    ],
)
def test_what_only_looks_like_personal_data_passes(text):
    assert verdict("pii", f"It is {text}.", settings=ON).status == "pass"


def test_the_check_is_off_unless_asked_for():
    assert "pii" not in scored("reader.42@example.org").checks
