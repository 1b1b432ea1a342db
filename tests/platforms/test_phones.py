"""One phone hosts and the others scan: real WebRTC, in a network of our own with our own relay."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.patches import patched
from tests.browser.test_whole_match import HAND, NEXT_TAP
from tests.platforms.distance import one_home
from tests.platforms.test_browsers import CHAMPION, NEXT_STEP, PHONE, screen
from tests.protocol.test_no_leaks import leaks, moments_of
from tests.support.browser import TV, Devices, assert_accessible, launch
from tests.support.relay import Relay
from tests.support.screens import answer, copied_link, expect_seats, from_menu, press
from tests.support.site import StaticHost, command, python_started
from unomesa import records
from unomesa.text import say

pytestmark = pytest.mark.timeout(600)

FLAGS = ("--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns")
# Every frame that any data channel brings, as text. It outlives a reload.
OVERHEAR = """{
    const note = ({data}) => overheard(new TextDecoder().decode(data));
    const {createDataChannel, setRemoteDescription} = RTCPeerConnection.prototype;
    Object.assign(RTCPeerConnection.prototype, {
        createDataChannel(...how) {
            const channel = createDataChannel.apply(this, how);
            channel.addEventListener("message", note);
            return channel;
        },
        setRemoteDescription(...what) {
            const listen = ({channel}) => channel.addEventListener("message", note);
            this.addEventListener("datachannel", listen);
            return setRemoteDescription.apply(this, what);
        },
    });
}"""
NO_PATH = """RTCPeerConnection = class extends RTCPeerConnection {
    constructor(config) { super({...config, iceTransportPolicy: "relay"}) }
}"""
# A guest who has the link passes on the host's own proof, and makes up another.
POSE = """async ([root, secret]) => {
    const { Peers } = await import(`${root}static/site/peers.js`);
    const { newKeys, prove } = await import(`${root}static/site/proof.js`);
    const { keys } = await newKeys();
    Object.assign(window, { collected: [], posedTo: 0 });
    let stolen;
    const peers = new Peers(secret, 1e6, {
        beat() {}, woke() {}, trouble: () => "",
        heard: (_, data) => data.proof ? (window.stolen = stolen = data) : collected.push(data),
        async joined(peer, connection) {
            if (!stolen) return;
            peers.send(peer, stolen);
            const own = await prove(keys, connection);
            peers.send(peer, { name: "Ana", proof: own });
            peers.send(peer, { name: "Ana", proof: { ...own, key: stolen.proof.key } });
            posedTo++;
        },
        left() {}, answered() {}, silent() {},
    });
}"""
ASK = (
    "async ([root, path]) => (await import(`${root}static/session/api.js`)).api(path, {text: true})"
)


class Home:
    def __init__(self, stack, folder):
        self.relay = Relay()
        self.site = StaticHost(folder, self.relay.url)  # building it may need npm's network
        stack.enter_context(one_home())
        stack.enter_context(self.site)
        self.relay.__enter__()
        stack.callback(self.relay.__exit__)
        self.devices = Devices(launch(stack.enter_context(sync_playwright()), *FLAGS))
        self.devices.allow(r"WebSocket connection to .* failed|peer error|net::ERR_")

    def phone(self, *scripts, **options):
        page = self.devices.open("about:blank", **options)
        page.frames_heard, page.asked = [], []
        page.expose_function("overheard", page.frames_heard.append)
        page.context.on("request", lambda request: page.asked.append(request.url))
        for script in (OVERHEAR, *scripts):
            page.add_init_script(script)
        return page

    def host(self):
        """Ana's phone at a new table, and its link."""
        ana = self.phone()
        ana.goto(self.site.url)
        python_started(ana)
        press(ana, "Play with friends")
        expect(ana.locator("dialog[open]")).to_contain_text(say("en", "site.introduced"))
        assert self.relay.calls == 0
        answer(ana, "Your name", "Ana")
        expect(ana.get_by_role("img", name="QR code")).to_be_visible()
        return ana, copied_link(ana)

    def guest(self, link, name):
        page = self.phone()
        page.goto(link)
        answer(page, "Your name", name)
        page.locator(".chair").first.wait_for()
        return page


@pytest.fixture
def home(tmp_path):
    with ExitStack() as stack:
        yield (made := Home(stack, tmp_path))
        errors = made.devices.close()
    assert not errors, "\n".join(errors)


def states_heard(page):
    """Every state that came down this phone's channels, with the frame that brought it."""
    last, states = {}, []
    for frame in page.frames_heard:
        if '"line"' in frame:
            message = json.loads(frame[frame.index('{"line"') :])
            if message.get("type") in ("state", "patch"):
                line = message["line"]
                last[line] = message.get("state") or patched(last[line], message)
                states.append((last[line], frame))
        else:
            assert not re.search(r'"(hand|cards|hands)"', frame)
    return states


def leaked(state, frame, moments):
    """Whether it names a card that its seat had not been shown, at any moment that it fits."""
    view, number, message = state["view"], state["round"], frame[frame.index('{"line"') :]
    fitting = [
        moment
        for (round_, _), moment in moments.items()
        if round_ == number and [len(hand) for hand in moment.hands] == view["counts"]
        if moment.top == view["top"]
    ]
    earlier = [moment for (round_, _), moment in moments.items() if round_ < number][-1:]
    recapped = {card for one in earlier if state["recap"] for card in one.known_to(view["seat"], 0)}
    return all(leaks(message, moment, view["seat"], 0) - recapped for moment in fitting)


def test_a_match_of_four_phones_through_a_reload_a_drop_and_a_dead_relay(home, tmp_path):
    ana, link = home.host()
    assert re.fullmatch(rf"{home.site.url}\?/t/\d{{6}}#join=[\w-]{{24}}", link)
    command(ana, type="configure", rules={"hand_size": 4, "rounds": 2})
    luis, eva = home.guest(link, "Luis"), home.guest(link, "Eva")
    with screen("firefox", tmp_path, "guest", PHONE) as fox:
        fox.open(link)
        fox.see("input")
        fox.run("document.querySelector('input').focus()")
        fox._page.write("Zorro")
        fox.tap("button", "Sit down", until_seen=".chair")
        expect_seats(ana, "Ana", "Luis", "Eva", "Zorro")
        assert_accessible(luis)
        press(ana, "Deal")

        def take_turns(count, luis_stops_at=()):
            """Until so many taps are made, Luis faces such a step, or all four see who has won."""
            while count > 0:
                steps = [page.evaluate(NEXT_TAP) for page in (ana, luis, eva)]
                if steps[1] in luis_stops_at:
                    return
                for page, step in zip((ana, luis, eva), steps, strict=True):
                    if step not in (None, CHAMPION):
                        page.evaluate("step => document.querySelector(step)?.click()", step)
                        count -= 1
                if (step := fox.run(NEXT_STEP)) and step != CHAMPION:
                    fox.try_tap(step)
                if {*steps, step} == {CHAMPION}:
                    return
                ana.wait_for_timeout(100)

        take_turns(3)
        # The table rests on a choice of his: a penalty would draw itself once the host is back.
        take_turns(10_000, luis_stops_at=[".your-turn .held .playable"])
        address = ana.url
        ana.goto("about:blank")
        expect(luis.locator(".banner")).to_have_text("Waiting for Ana's phone…")
        hand = luis.evaluate(HAND)
        ana.goto(address)
        expect(luis.locator(".banner.offline")).to_have_count(0, timeout=60_000)
        assert luis.evaluate(HAND) == hand
        take_turns(3)
        address = eva.url
        eva.goto("about:blank")
        eva.goto(address)
        eva.locator(".held button, .scores").first.wait_for()
        take_turns(3)
        home.relay.__exit__()
        take_turns(10_000)
        fox.keep_picture("winner")

    text = luis.evaluate(ASK, [home.site.url, f"/tables/{link.partition('#')[0][-6:]}/record"])
    record = records.parse_record(text.encode())
    assert records.verify(record).match.winners
    for seat, page in ((1, luis), (2, eva)):
        states = states_heard(page)
        assert {state["you"] and state["you"]["seat"] for state, _ in states} <= {None, seat}
        dealt = [(state, frame) for state, frame in states if state["status"] == "playing"]
        assert len(dealt) > 10
        assert not [frame for state, frame in dealt if leaked(state, frame, moments_of(record))]
        assert not [url for url in page.asked if "/python/" in url or "worker" in url]
    assert not re.search(f"Luis|{link[-24:]}|candidate:", "".join(home.relay.heard))
    from_menu(luis, "Replay")
    luis.locator(".replay").wait_for()


def test_a_guest_cannot_pose_as_the_host_nor_a_link_draw_out_a_token(home):
    ana, link = home.host()
    luis, mallory = home.guest(link, "Luis"), home.phone()
    mallory.goto(home.site.url + "files.json")
    mallory.set_content(f"""<base href="{home.site.url}">
        <meta name="relays" content="{home.relay.url}"><meta name="ice" content="none">""")
    mallory.evaluate(POSE, [home.site.url, link[-24:]])
    mallory.wait_for_function("window.stolen")
    address = ana.url
    ana.goto("about:blank")
    luis.reload()
    mallory.wait_for_function("posedTo > 0")
    expect(luis.get_by_role("status").first).to_contain_text(say("en", "site.must_be_open"))
    assert mallory.evaluate("collected") == []
    ana.goto(address)
    expect_seats(luis, "Ana", "Luis")

    luis.goto("about:blank")
    luis.goto(link[:-24] + "A" * 24)
    expect(luis.get_by_role("status").first).to_contain_text("Looking for the host")
    assert luis.evaluate("localStorage['unomesa.tables']") == "[]"


def test_a_tv_and_a_locked_table_work_as_at_a_server(home):
    ana, link = home.host()
    home.guest(link, "Luis")
    command(ana, type="configure", locked=True)
    from_menu(ana, say("en", "pages.tv.title"))
    address = ana.locator("dialog[open] .address")
    expect(address).to_contain_text("&watch=")
    tv = home.phone(device=TV)
    tv.goto(address.inner_text())
    expect_seats(tv, "Ana", "Luis")
    stranger = home.phone()
    stranger.goto(link)
    expect(stranger.get_by_role("heading", level=1)).to_have_text(say("en", "pages.locked.title"))


def test_with_no_path_or_no_relay_it_says_what_to_do_within_15_seconds(home):
    ana, link = home.host()
    eva = home.phone(NO_PATH)
    eva.goto(link)
    expect(eva.get_by_role("status").first).to_have_text(say("en", "site.blocked"), timeout=15_000)
    expect(ana.locator(".invite")).to_contain_text(say("en", "site.guest_blocked"))
    home.relay.__exit__()
    luis = home.phone()
    luis.goto(link)
    expect(luis.get_by_role("status").first).to_have_text(
        say("en", "site.no_relay"), timeout=15_000
    )
    expect(ana.locator(".invite")).to_contain_text(say("en", "site.no_relay"))
    home.relay.__enter__()
    luis.get_by_role("textbox", name="Your name").wait_for(timeout=90_000)


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_the_site_plays_and_starts_again_from_its_snapshot(engine, tmp_path):
    with StaticHost(tmp_path) as site, screen(engine, tmp_path, "site", PHONE) as phone:
        phone.open(site.url)
        phone.tap("button", "Play against bots", until_seen=".deck")
        phone.wait(
            "window.kept || void caches.match('python/snapshot').then(one => (window.kept = !!one))"
        )
        phone.open(phone.run("location.href"))
        phone.wait("!document.querySelector('.python')")
        for _ in range(3):
            phone.try_tap(phone.wait(NEXT_STEP))
        phone.keep_picture("table")
