from domain.dialogue import ToolCall
from domain.results import BadArguments, NeedsTap
from tools.lists.results import MAX_ITEM_LENGTH, MAX_ITEMS, MAX_LISTS, ListFull
from tools.lists.tool import manage_list
from tools.runner import ToolRunner
from tools.toolbox import Toolbox
from views.view import present


def manage(kit, action, *items, list_name=None):
    return kit.run("manage_list", action=action, items=items, list_name=list_name)


def test_packing_for_a_trip(kit):
    manage(kit, "add", "護照", "Hat", " ｈａｔ ", "", "socks", list_name="packing")
    manage(kit, "add", "book the train")
    assert manage(kit, "done", "护照").name == "packing"
    manage(kit, "remove", "HAT")
    assert manage(kit, "show", list_name="packing").facts() == {
        "list": "packing",
        "open": ["socks"],
        "done": ["護照"],
        "items_on_todo_list": 1,
    }
    assert manage(kit, "add", "護照", list_name="packing").done_count == 0


def test_a_doubtful_name_changes_nothing(kit):
    manage(kit, "add", "chat with the host", "tickets")
    manage(kit, "add", "tickets", list_name="packing")
    for items in [("hat",), ("chat with the host", "hat"), ("tickets",), ()]:
        assert isinstance(manage(kit, "remove", *items), BadArguments)
    assert len(manage(kit, "show", list_name="todo").items) == 2


def test_an_old_card_neither_undoes_nor_hits_another_item(kit):
    [hat] = manage(kit, "add", "hat").items
    tap = {"list_name": "todo", "id": hat.id, "is_done": True}
    assert [kit.run("tick_item", **tap).done_count for _ in range(2)] == [1, 1]
    manage(kit, "remove", "hat")
    manage(kit, "add", "socks")
    after = kit.run("tick_item", **tap)
    assert (after.change, after.done_count) == ("gone", 0)


def test_another_chat_can_neither_see_nor_tick(kit):
    [hat] = manage(kit, "add", "hat").items
    kit.change_chat(id="C" + "2" * 32)
    assert manage(kit, "show").items == ()
    assert kit.run("tick_item", list_name="todo", id=hat.id, is_done=True).change == "gone"


def test_limits_refuse_the_whole_call(kit):
    manage(kit, "add", *map(str, range(MAX_ITEMS - 1)))
    assert isinstance(manage(kit, "add", "a", "b"), ListFull)
    assert isinstance(manage(kit, "add", "a" * (MAX_ITEM_LENGTH + 1)), BadArguments)
    assert len(manage(kit, "add", "a").items) == MAX_ITEMS


def test_clearing_and_changes_after_outside_text_need_a_tap(kit):
    def run(action, *items, **state):
        call = ToolCall.of("manage_list", action=action, list_name="todo", items=items)
        return ToolRunner(Toolbox([manage_list]), kit.context, **state).run([call])[0].result

    manage(kit, "add", "hat")
    assert isinstance(run("clear"), NeedsTap)
    assert isinstance(run("add", "map", has_outside_text=True), NeedsTap)
    assert isinstance(run("remove", "hat", has_earlier_outside_text=True), NeedsTap)
    assert len(run("show", has_outside_text=True).items) == 1
    assert run("clear", is_confirmed=True).items == ()


def test_a_long_item_is_kept_and_shown_whole(kit):
    errand = "Ask the hotel whether they can keep our four suitcases until 6 o'clock"
    assert errand in str(present(manage(kit, "add", errand), kit.context.words).card)
    assert "limit is 200 characters" in manage(kit, "add", "a" * 201).for_user


def test_a_list_has_one_name_in_every_language(kit):
    names = [
        "shopping",
        "Shopping list",
        "購物",
        "购物清单",
        "買い物リスト",
        "รายการซื้อของ",
        "список покупок",
    ]
    for number, name in enumerate(names):
        checklist = manage(kit, "add", str(number), list_name=name)
    assert (checklist.name, len(checklist.items)) == ("shopping", len(names))


def test_a_chat_can_name_its_own_lists_up_to_a_limit(kit):
    manage(kit, "add", "tea", list_name="Souvenirs")
    [tea] = manage(kit, "show", list_name="ＳＯＵＶＥＮＩＲＳ list").items
    assert kit.run("tick_item", id=tea.id, is_done=True).name == "Souvenirs"
    for number in range(MAX_LISTS):
        last = manage(kit, "add", "tea", list_name=f"day {number}")
    assert "Empty one first" in last.for_user


def test_an_item_added_many_times_is_one_item_of_a_few_rows(kit):
    for _ in range(8):
        manage(kit, "add", "hat")
        [hat] = manage(kit, "done", "hat").items
    assert hat.is_done
    assert len(hat.row_ids) == 5
    assert manage(kit, "add", "hat").done_count == 0
    assert manage(kit, "remove", "hat").items == ()
