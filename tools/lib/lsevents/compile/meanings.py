# SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
"""meanings.py FILE...: check the facts, and print the macros that meaning.c needs."""

import bisect
import configparser
import os
import re
import sys
from typing import Dict, Iterable, List, NamedTuple

from common import (EVENTS, c_encoding, c_string, c_struct, cpu_patterns, expand, parse_terms,
                    read_ini, reading, require)

Section = configparser.SectionProxy

KINDS = ("encoding", "request", "response")
SENTENCES = ("says", "reason", "caveat", "erratum", "rough")
CONTENT = (*SENTENCES, "qualifier", "counts", "label", "evidence", "proof", "readings",
           "name", "pmu")
EVIDENCE = {"measured": "MEASURED", "listed": "LISTED", "driver": "DRIVER",
            "borrowed": "BORROWED", "unlisted": "UNLISTED", "broken": "KNOWN_BROKEN"}
PROOFS = ("counts", "vendor", "reassigned")
MAX_LABEL = 32
NR_CODES = 256


class Fact(NamedTuple):
    members: Dict[str, str]
    citations: Dict[str, str]
    keys: List[str]


# Each text as a C string, with its place in the one that joins them, which starts with a NUL.
places: Dict[str, int] = {}
ends = [1]


def place_of(text: str) -> str:
    literal = c_string(text)
    if literal not in places:
        places[literal] = ends[-1]
        ends.append(ends[-1] + len(" ".join(text.split())) + 1)
    return str(places[literal])


def words_for(member: str, words: str) -> Dict[str, Dict[str, str]]:
    """Each word is WORD or WORD:CONSTANT."""
    pairs = (word.partition(":")[::2] for word in words.split())
    return {word: {member: "LSE_" + (name or word).upper().replace("-", "_")}
            for word, name in pairs}


# The members of struct lse_counts that each word of "counts" sets.
WORDS = {
    **words_for("unit", "cycles:cycle slots:slot instructions:instruction uops:uop "
                "accesses:access requests:request lines:line walks:walk"),
    **words_for("structure", "cache tlb predictor memory pipeline other"),
    **{f"l{n}": {"structure": "LSE_CACHE", "level": n} for n in "123"},
    **{f"tlb{n}": {"structure": "LSE_TLB", "level": n} for n in "12"},
    **words_for("kinds", "load store fetch prefetch walk:table-walk writeback"),
    **words_for("outcome", "hit miss fill evict"),
    **words_for("stage", "speculative executed retired"),
    **words_for("scope", "per-core:core per-node:node"),
    **words_for("served_by", "local remote"),
    **words_for("clock", "core-clock reference-clock bus-clock"),
    **words_for("stall", "frontend backend wrong-guess"),
    "last": {"last": "true"},
    "partial": {"partial": "true"},
}


def parse_counts(text: str) -> Dict[str, str]:
    """Return the members of struct lse_counts."""
    members: Dict[str, str] = {}
    for word in text.lower().split():
        require(word in WORDS, f"'{word}' is no field")
        for member, value in WORDS[word].items():
            require(member == "kinds" or member not in members, f"'{text}' has {member} twice")
            members[member] = f"{members[member]} | {value}" if member in members else value
    if "structure" in members:
        members = {"outcome": "LSE_ANY", "scope": "LSE_THREAD", **members}
    return members


def c_counts(kind: str, fact: Section) -> str:
    members = parse_counts(fact.get("counts", ""))
    if members:
        require(kind == "response" or "unit" in members, "'counts' needs a unit")
        require(kind == "request" or "structure" in members, "'counts' needs a structure")
        require(kind == "response" or "kinds" in members or
                members.get("structure") not in ("LSE_CACHE", "LSE_TLB", "LSE_MEMORY"),
                "'counts' needs a kind, such as load")
    require(members.get("structure") != "LSE_OTHER" or "says" in fact and "label" in fact,
            "'other' needs 'says' and 'label'")
    require("partial" not in members or "qualifier" in fact, "'partial' needs 'qualifier'")

    evidence = fact.get("evidence", "listed" if members else "").lower()
    require(not evidence or evidence in EVIDENCE, f"'{evidence}' is no evidence")
    require((evidence in ("borrowed", "unlisted", "broken")) == ("reason" in fact),
            "'reason' goes with the evidence borrowed, unlisted or broken")
    members["evidence"] = "LSE_" + EVIDENCE[evidence] if evidence else "0"
    # The other fields do not tell one stall from another, nor one odd event.
    vague = "stall" in members or members.get("structure") == "LSE_OTHER"
    qualifier = fact.get("qualifier", fact.get("says", "") if vague else "")
    if qualifier:
        members["qualifier"] = place_of(qualifier)
    return c_struct(members)


def c_proof(fact: Section) -> str:
    evidence, proof = (fact.get(key, "").lower() for key in ("evidence", "proof"))
    require(evidence != "broken" or proof in PROOFS,
            "'broken' needs a 'proof', which is one of " + ", ".join(PROOFS))
    require(evidence == "broken" or not proof, "'proof' goes with the evidence broken")
    require((proof == "counts" or evidence == "measured") == ("readings" in fact),
            "'readings' goes with the proof counts, and with the evidence measured")
    return "LSE_ON_" + (proof or "nothing").upper()


def check_keys(fact: Section, sources: Iterable[str]) -> str:
    """Return the key that says what the fact is about."""
    kinds = [kind for kind in KINDS if kind in fact]
    require(len(kinds) == 1, "a fact needs exactly one of " + ", ".join(KINDS))
    for key, text in fact.items():
        require(key in ("cpus", "source", "events", *kinds, *CONTENT), f"'{key}' is no key")
        require(text, f"'{key}' is empty")
        require(key not in (*SENTENCES, "qualifier") or re.fullmatch(r"[A-Z].*\.", text, re.S),
                f"'{key}' must be whole sentences")
    for key in "cpus", "source":
        require(key in fact, f"'{key}' is missing")
    for key, needed in ("says", "counts"), ("label", "counts"), ("name", "counts"), ("pmu", "name"):
        require(key not in fact or needed in fact, f"'{key}' needs '{needed}'")
    require(set(fact) & set(CONTENT), "the fact says nothing")
    require(len(fact.get("label", "")) <= MAX_LABEL, f"a label has at most {MAX_LABEL} characters")
    for source in fact["source"].split():
        require(source in sources, f"'{source}' is not in [sources]")
    return kinds[0]


def generic_events(text: str) -> str:
    by_spelling = {name.lower(): name for name in EVENTS}
    names = expand(text.lower().split())
    for name in names:
        require(name in by_spelling, f"'{name}' is no generic event")
    return " ".join(by_spelling[name] for name in names)


def c_fact(title: str, fact: Section, sets: Dict[str, List[str]], sources: Iterable[str]) -> Fact:
    kind = check_keys(fact, sources)
    prefix = "offcore_rsp=" if kind == "response" else ""
    keys = [prefix + line for line in expand(filter(None, fact[kind].lower().splitlines()))]
    require("name" not in fact or kind == "encoding" and len(keys) == 1,
            "'name' needs one encoding")

    texts = {key: fact.get(key, "") for key in (*SENTENCES, "label", "name", "pmu")}
    texts.update(cpus=" ".join(cpu_patterns(fact["cpus"], sets)),
                 events=generic_events(fact.get("events", "")),
                 terms=keys[0] if "name" in fact else "")
    members = {name: place_of(text) for name, text in texts.items() if text}
    members.update(key="LSE_BY_" + kind.upper(), counts=c_counts(kind, fact),
                   proof=c_proof(fact), nr_keys=str(len(keys)))
    # A mistake in these must be reported here, with the fact's title.
    for key in keys:
        parse_terms(key)
    c_string(title)
    return Fact(members, {"title": title, "source": fact["source"]}, keys)


def c_facts(path: str) -> List[Fact]:
    parser = read_ini(path)
    sets: Dict[str, List[str]] = {}
    result = []
    with reading(f"{path}: [cpus]"):
        require("cpus" in parser and "sources" in parser, "[cpus] or [sources] is missing")
        for name, text in parser["cpus"].items():
            sets[name] = cpu_patterns(text, sets)
    for title in parser.sections():
        if title not in ("cpus", "sources"):
            with reading(f"{path}: [{title}]"):
                result.append(c_fact(f"{os.path.basename(path)}: [{title}]", parser[title], sets,
                                     parser["sources"]))
    return result


def macro(name: str, items: Iterable[object], ending: str = ",") -> None:
    print(f"#define {name}", *(f"\\\n\t{item}{ending}" for item in items))


def main() -> None:
    facts = [fact for path in sys.argv[1:] for fact in c_facts(path)]
    index = sorted({(parse_terms(key).get("event", 0) % NR_CODES, place)
                    for place, fact in enumerate(facts) for key in fact.keys})
    nr_strings = len(places)
    keys: List[str] = []
    # The citations come last, so that the drop-in can leave them out.
    for fact in facts:
        fact.members.update({name: place_of(text) for name, text in fact.citations.items()},
                            first_key=str(len(keys)))
        keys += fact.keys

    macro("FACTS", (c_struct(fact.members) for fact in facts))
    macro("STRINGS", list(places)[:nr_strings], r' "\0"')
    macro("CITATIONS", list(places)[nr_strings:], r' "\0"')
    macro("KEYS", map(c_encoding, keys))
    macro("FACTS_BY_CODE", (place for _, place in index))
    text_at = {str(place): literal.strip('"') for literal, place in places.items()}
    macro("FACTS_BY_NAME", (place for _, place in sorted(
        (text_at[fact.members["name"]], place) for place, fact in enumerate(facts)
        if "name" in fact.members)))
    macro("CODE_STARTS", (bisect.bisect(index, (code, -1)) for code in range(NR_CODES + 1)))


if __name__ == "__main__":
    main()
