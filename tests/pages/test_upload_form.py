from tests.pages.views import VIEWS

TIMES = "start,month,lap,late\n" + "".join(
    f"{6 + i // 6}:{i % 6}0,{i % 12 + 1:02}.2023,{20 + i * 7 % 11}:{i + 10},{i > 17}\n"
    for i in range(40)
)


def test_times_months_and_durations_go_through_every_view(page, subtests):
    shown = page("data").upload(TIMES.encode())
    assert "has 1 date and 2 times" in shown.sentence
    assert "start ≤ 8:55" in shown.go("grow", data="upload", step=1, test="false").sentence
    for view in VIEWS:
        with subtests.test(view):
            assert shown.open(view, data="upload").figures() or shown.app.button
