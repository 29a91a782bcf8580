"""Playing on the page. TILEBASE_SCREENSHOTS names a folder to save pictures in."""

import os
import time

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from support import oracle
from support.browser import PageCase, firefox
from support.fixtures import needs_tools
from support.programs import run, wait_until

FAR = "14 20 11 23 12/24 3 4 6 7/13 15 17 19 9/2 8 1 21 5/16 0 18 10 22"
KNIGHTS = "10110/01*11/10111/01001/00000"


class MainFlow:
    def test_tiles_by_mouse_and_keyboard(self):
        self.open("123405786")
        self.expect("#remaining", "2")
        self.find('[aria-label="tile 2"]').click()
        self.expect("#remaining", "3")
        self.press("u")
        self.expect("#remaining", "2")
        self.find("#hint").click()
        self.assertEqual(self.text(".hinted"), "5")
        self.press(Keys.ARROW_LEFT, Keys.ARROW_UP)
        self.expect("#message", "Solved in 2: none shorter exists.")
        self.press(Keys.ARROW_DOWN)
        self.assertEqual(self.board(), "1 2 3/4 5 6/7 8 0")

    def test_your_own_board_gets_its_moves(self):
        self.open("123405786")
        self.paste("8 6 7/2 5 4/3 0 1")
        self.expect("#remaining", "31")
        moves = oracle.solutions(oracle.STANDARD)[oracle.parse("8 6 7 2 5 4 3 0 1")]
        ways = {"u": "Down", "d": "Up", "l": "Right", "r": "Left"}
        self.choose("#naming", "direction")
        self.expect("#moves", "".join(map(ways.get, moves)))
        self.find("#slider").send_keys(Keys.HOME, *[Keys.ARROW_RIGHT] * 5)
        self.expect("#remaining", "26")
        self.assertEqual(
            oracle.parse(self.board()), oracle.play((8, 6, 7, 2, 5, 4, 3, 0, 1), 3, moves[:5])
        )
        self.choose("#speed", "40")
        self.press("w")
        self.expect("#message", "Solved in 31: none shorter exists.")

    def test_row_slides_count_either_way(self):
        self.open("012453786")
        self.expect("#remaining", "4")
        self.press(Keys.ARROW_LEFT, Keys.ARROW_LEFT)
        self.expect("#played", "2")
        self.choose("#metric", "multi")
        self.expect("#played", "1")
        self.expect("#remaining", "1")
        self.browser.refresh()
        self.expect("#played", "1")
        self.find('[aria-label="tile 3"]').click()
        self.expect("#played", "2")
        self.expect("#remaining", "1")
        self.press("s")
        self.expect("#message", "Solved in 2: none shorter exists.")
        self.choose("#metric", "single")
        self.expect("#message", "Solved in 4: none shorter exists.")

    def test_the_classic_knights(self):
        self.open("123405786")
        for name, moves in [("six-knights", "16"), ("eleventh-hour", "40"), ("guarini", "16")]:
            self.choose("#puzzle", name)
            self.expect("#remaining", moves)
        self.find('[aria-label="the black knight on a1"]').click()
        self.expect("#message", "Now choose where the black knight on a1 lands.")
        self.find('[aria-label="land on c2"]').click()
        self.expect("#remaining", "15")
        self.assertEqual(self.board(), "0*0/**1/**1")
        self.browser.refresh()
        self.expect("#remaining", "15")
        self.assertEqual(self.find("#puzzle").get_attribute("value"), "guarini")
        self.find("#solution summary").click()
        self.choose("#speed", "40")
        self.press("w")
        self.expect("#message", "Solved in 16: none shorter exists.")

    def test_reload_back_and_forward_keep_the_game(self):
        self.open("867254301")
        self.press(*"sssss")
        self.expect("#played", "5")
        position = self.board()
        self.find("#share").click()
        self.find("#shuffle").click()
        self.expect("#played", "0")
        other = self.board()
        for travel, board in [
            (self.browser.back, position),
            (self.browser.refresh, position),
            (self.browser.forward, other),
            (self.browser.back, position),
            (
                lambda: (self.browser.get(self.shared.url + "/healthz"), self.browser.back()),
                position,
            ),
            (self.open, position),
        ]:
            travel()
            wait_until(lambda: self.board() == board)
        self.press(*"uuuuu")
        self.expect("#remaining", "31")


@needs_tools
class InFirefox(MainFlow, PageCase):
    start_browser = staticmethod(firefox)

    def tearDown(self):
        """Firefox's driver gives no log."""


class InChromium(MainFlow, PageCase):
    def setUp(self):
        super().setUp()
        self.emulate(1366, 650)

    def test_a_swipe_on_a_phone(self):
        self.emulate(390, 720)
        self.open("123405786")
        box = self.find("#board").rect
        x, y = box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2
        for kind, points in [("Start", [x]), ("Move", [x - 40]), ("Move", [x - 90]), ("End", [])]:
            self.browser.execute_cdp_cmd(
                "Input.dispatchTouchEvent",
                {"type": "touch" + kind, "touchPoints": [{"x": at, "y": y} for at in points]},
            )
        wait_until(lambda: self.board() == "1 2 3/4 5 0/7 8 6")

    def test_knights_from_a_shuffle_to_the_goal(self):
        self.open("123405786", goal="spiral")
        self.choose("#puzzle", "knights")
        wait_until(lambda: "*" in self.board() and self.text("#remaining").isdigit())
        distance = int(self.text("#remaining"))
        self.assertIn(distance, range(8, 12))
        self.find("#hint").click()
        self.find(".hinted").click()
        self.find("#step").click()
        self.expect("#remaining", str(distance - 2))
        self.find("#watch").click()
        self.expect("#remaining", "0")
        self.assertEqual(self.board(), "11111/01111/00*11/00001/00000")
        self.paste("123405786")
        self.expect("#remaining", "2")

    def test_arrows_choose_the_knight_that_lies_that_way(self):
        self.open(oracle.KNIGHT_GOAL)
        for keys, square in [
            ([Keys.ARROW_RIGHT, Keys.ARROW_UP], "d5"),
            ([Keys.ARROW_LEFT], "b5"),
            ([Keys.ARROW_DOWN], "a4"),
        ]:
            self.press(*keys)
            self.assertIn(square, self.browser.switch_to.active_element.accessible_name)
        self.press(Keys.ENTER)
        self.expect("#spoken", "Moved the white knight on a4. 1 move to go.")

    def test_the_keyboard_alone_loads_and_solves_a_board(self):
        self.open("867254301")

        def tab_to(name):
            for _ in range(60):
                if name in self.browser.switch_to.active_element.accessible_name:
                    return
                self.press(Keys.TAB)
            self.fail(f"Tab never reaches {name}")

        tab_to("fill in a grid")
        self.press(Keys.ENTER)
        tab_to("Row 1, column 1")
        self.press(*Keys.TAB.join(["1", "2", "3", "4", "", "5", "7", "8", "6"]), Keys.ENTER)
        self.expect("#spoken", "The board is 1 2 3/4 0 5/7 8 6. 2 moves to go.")
        self.press(Keys.ARROW_RIGHT, Keys.ARROW_LEFT, Keys.ARROW_LEFT)
        self.expect("#spoken", "Moved tile 5. 1 move to go.")
        self.press("s")
        self.expect("#message", "Solved in 4: the shortest takes 2. You lost ground on move 1.")
        self.find("#slider").send_keys(Keys.HOME, Keys.ARROW_RIGHT)
        self.expect("#remaining", "3")
        self.assertEqual((self.text("#moves"), self.text("#moves .lost")), ("4456", "4"))
        self.assertEqual({self.find(s).aria_role for s in ("#spoken", "#message")}, {"status"})

    def test_keys_go_to_the_game_after_a_menu(self):
        self.open("123405786")
        self.choose("#difficulty", "0")
        wait_until(lambda: self.text("#remaining") in "5678")
        self.press("s", Keys.ARROW_UP, Keys.ARROW_DOWN, "h")
        self.expect_part("#message", "Move tile")
        self.assertEqual(self.find("#difficulty").get_attribute("value"), "0")
        self.assertIn(self.text("#played"), "23")

    def test_goals_keep_the_board_and_fit_an_unsolvable_one(self):
        self.open("123405786")
        self.paste("2 8 3/1 6 4/7 0 5")
        self.expect_part("#message", "two tiles would have to trade places")
        self.choose("#goal", "spiral")
        self.expect("#remaining", "5")
        self.browser.refresh()
        self.expect("#remaining", "5")
        self.assertEqual(
            (self.board(), self.find("#goal").get_attribute("value")),
            ("2 8 3/1 6 4/7 0 5", "spiral"),
        )
        self.choose("#goal", "standard")
        self.expect("#offers", "Use the spiral goal")
        self.find("#offers button").click()
        self.expect("#remaining", "5")

    def test_faults_stand_beside_the_form_in_a_players_words(self):
        for size in [(1366, 640), (360, 640)]:
            self.emulate(*size)
            self.open("123405786")
            for text, cause in [
                ("<b>bold</b>", "'<b>bold<'"),
                ("1 2 3 4 5 0", "a line of its own"),
            ]:
                self.paste(text)
                self.expect_part("#fault", cause)
                self.assertTrue(self.is_on_screen("#fault"))
            self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "#fault b"), [])
            self.paste("4 5 0\n1 2 3")
            self.expect("#remaining", "21")
            self.assertTrue(self.is_on_screen("#board"))

    def test_a_link_that_is_cut_short_leaves_a_game(self):
        self.open("867254301", moves="uu?")
        self.expect("#played", "2")
        self.open("8 6 7/2 5")
        self.expect_part("#message", "cut short")
        self.press("s")
        self.expect("#played", "3")

    def test_a_single_line_can_be_won(self):
        for board in ("1x4: 0 1 2 3", "4x1: 0 1 2 3"):
            self.open(board)
            self.press(*"sss")
            self.expect_part("#message", "Solved in 3")

    def test_far_boards_get_help(self):
        self.open(oracle.spell(oracle.ordered(25)))
        stray = (
            [Keys.ARROW_DOWN] * 4
            + [Keys.ARROW_RIGHT] * 4
            + [Keys.ARROW_UP] * 3
            + [Keys.ARROW_LEFT] * 4
        )
        self.press(*stray, *(stray[1:] * 3))
        played = self.text("#played")
        self.assertGreater(int(played), 30)
        self.browser.refresh()
        self.expect("#played", played)
        self.watch_to_the_goal()
        self.open(FAR)
        self.expect_part("#proof", "at least")
        self.assertRegex(self.text("#remaining"), r"^≤ \d+$")
        self.watch_to_the_goal()
        self.choose("#difficulty", "3")
        self.choose("#puzzle", "10x10")
        wait_until(lambda: self.board().count("/") == 9)
        self.press("h")
        self.expect_part("#message", "Move tile")

    def watch_to_the_goal(self):
        self.find("#solution summary").click()
        self.choose("#speed", "40")
        self.press("w")
        wait_until(lambda: self.board() == oracle.spell(oracle.ordered(25), 5), 200)

    def test_a_picture_is_the_clis(self):
        self.browser.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(self.folder)}
        )
        self.open(KNIGHTS)
        self.find("#download").click()
        file = self.folder / "board.svg"
        wait_until(
            lambda: file.exists() and file.read_text() == run("tilebase", "draw", KNIGHTS).stdout
        )

    def test_the_game_fits_each_screen_in_both_schemes_and_loads_nothing_else(self):
        backgrounds = set()
        for name, board in [
            ("tiles", "5 1 3 4/2 7 0 8/9 6 15 11/13 10 14 12"),
            ("far", FAR),
            ("knights", KNIGHTS),
        ]:
            self.open(board)
            self.press("h")
            for width, height in [(1366, 650), (390, 720), (844, 390)]:
                for scheme in ("light", "dark"):
                    self.emulate(width, height, scheme)
                    script = self.browser.execute_script
                    self.assertLessEqual(
                        script("return document.documentElement.scrollWidth"), width
                    )
                    for part in ("#board", "#remaining", "#watch", "#message"):
                        self.assertTrue(self.is_on_screen(part), (name, width, part))
                    backgrounds.add(self.find("body").value_of_css_property("background-color"))
                    if folder := os.environ.get("TILEBASE_SCREENSHOTS"):
                        time.sleep(0.4)
                        self.browser.save_screenshot(f"{folder}/{name}-{width}-{scheme}.png")
            for url in script("return performance.getEntriesByType('resource').map(e => e.name)"):
                self.assertTrue(url.startswith(self.shared.url), url)
        self.assertEqual(len(backgrounds), 2)
