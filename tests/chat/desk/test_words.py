import pytest
from django.db import connection

from chat.desk import words
from chat.desk.models import Words
from chat.encryption import keys_in
from chat.upkeep.storage import archives, customers, erasure, keys
from chat.upkeep.storage.tasks import index_words
from config.home import new_key
from tests.chat.in_process import Customer


@pytest.fixture
def kettle(customer):
    customer.says("The café's kettles were LEAKING", "水壶漏水了")
    Customer().says("Do you sell a kettle? 水杯")
    return customer


@pytest.mark.parametrize("query", ["kettle leaks", "Cafes", "漏水", "壶", "水壶 leaked"])
def test_a_conversation_is_found_by_all_of_its_words(kettle, agent, query):
    assert words.found(query) == [kettle.key]
    assert kettle.id in agent.reads(f"chat/conversation/?q={query}")


def test_operators_words_count_and_the_assistants_do_not(kettle, agent):
    agent.does(kettle, "note", text="Supplier recall")
    agent.does(kettle, "reply", text="A courier will collect it")

    assert words.found("recall courier") == [kettle.key]
    assert words.found("joined") == words.found("水漏") == words.found("?!") == []


def test_no_word_is_stored_in_the_clear(kettle):
    index_words()

    with connection.cursor() as cursor:
        rows = cursor.execute("SELECT w::text, encode(terms, 'escape') FROM team_words w").fetchall()
    assert len(rows) == 2 and "kettl" not in str(rows)


def test_an_archive_is_indexed_where_it_lies(kettle, settings):
    settings.STILLHERE_ARCHIVE_DAYS = 0
    kettle.says("never mind")
    assert archives.archive(kettle.key)

    index_words()

    assert words.found("leak") == [kettle.key] and archives.reopen(kettle.key)


def test_a_new_key_changes_every_hash_and_search_works_throughout(kettle, settings):
    index_words()
    before = set(Words.objects.get(pk=kettle.key).hashes)
    old = keys_in(settings.STILLHERE_KEY_FILE)
    settings.STILLHERE_KEYS, settings.STILLHERE_KEY_FILE = [new_key(), *old], None
    assert words.found("leak") == [kettle.key]

    keys.encrypt_again()
    settings.STILLHERE_KEYS = settings.STILLHERE_KEYS[:1]

    assert words.found("leak") == [kettle.key] and not before & set(Words.objects.get(pk=kettle.key).hashes)


def test_erasure_takes_the_words_along(kettle):
    index_words()

    erasure.erase(customers.find(kettle.id))
    index_words()

    assert words.found("leak") == [] and Words.objects.count() == 1
