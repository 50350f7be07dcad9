#include "service/tab.h"

#include "base/json_writer.h"

#include <string.h>

static const char *text_from_tree(Fixture *fixture, const Json *value) {
    Buffer text = {0};
    lk_bytes bytes;
    json_write_tree(&(JsonWriter){.out = &text}, value);
    require(buffer_give(&text, &bytes, NULL));
    return keep_bytes(fixture, &bytes);
}

static size_t place_of(const Tab *tab, Span key) {
    size_t place = 0;
    while (tab->data[place].key && !span_is(key, tab->data[place].key)) {
        require(++place < MOST_TAB_KEYS);
    }
    return place;
}

void tab_hear(Tab *tab, Span update) {
    JsonDocument document = {0};
    assert_ok(json_parse(&document, update, &tab->fixture->error), tab->fixture->error);
    JSON_FOR_EACH (value, document.root) {
        size_t place = place_of(tab, span_of(value->key));
        tab->data[place].key = text_of(tab->fixture, "%s", value->key);
        tab->data[place].json = text_from_tree(tab->fixture, value);
        tab->data[place].times++;
    }
    json_free(&document);
}

void tab_forget_times(Tab *tab) {
    for (size_t i = 0; i < MOST_TAB_KEYS; i++) {
        tab->data[i].times = 0;
    }
}

static const Json *child(const Json *parent, Span step) {
    long index = strtol(step.start, NULL, 10);
    for (const Json *value = parent->type >= JSON_ARRAY ? parent->first : NULL; value; value = value->next) {
        if (value->key ? span_is(step, value->key) : index-- == 0) {
            return value;
        }
    }
    return NULL;
}

const char *json_by_path(Fixture *fixture, const char *json, const char *path) {
    JsonDocument document = {0};
    assert_ok(json_parse(&document, span_of(json), &fixture->error), fixture->error);
    const Json *value = document.root;
    for (Span rest = span_of(path); value && rest.length > 0;) {
        value = child(value, span_take(&rest, '.'));
    }
    const char *text = value ? text_from_tree(fixture, value) : "";
    json_free(&document);
    return text;
}

const char *held(Tab *tab, const char *path) {
    Span rest = span_of(path);
    const char *json = tab->data[place_of(tab, span_take(&rest, '.'))].json;
    return json ? json_by_path(tab->fixture, json, rest.length ? rest.start : "") : "";
}

const char *held_text(Tab *tab, const char *path) {
    JsonDocument document = {0};
    require(json_parse(&document, span_of(held(tab, path)), NULL) && document.root->type == JSON_STRING);
    const char *text = text_of(tab->fixture, "%s", document.root->text);
    json_free(&document);
    return text;
}

int held_number(Tab *tab, const char *path) {
    return (int)strtol(held(tab, path), NULL, 10);
}

int times_told(const Tab *tab, const char *key) {
    return tab->data[place_of(tab, span_of(key))].times;
}

void await_key(Tab *tab, const char *key) {
    while (times_told(tab, key) == 0) {
        tab->listen(tab);
    }
}

void tab_send(Tab *tab, const char *action, const char *params) {
    tab_forget_times(tab);
    tab->send(tab, json_of(tab->fixture, "{'seq':%d,'action':'%s','params':%s}", ++tab->seq, action, params));
}

const char *act(Tab *tab, const char *action, const char *params) {
    tab_send(tab, action, params);
    while (held_number(tab, "ack") < tab->seq) {
        tab->listen(tab);
    }
    return times_told(tab, "refused") ? held_text(tab, "refused.message") : "";
}
