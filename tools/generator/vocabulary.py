"""The words and sentences that generated pages are made of."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Vocabulary:
    alphabet: str  # the letters of a grid; a listed word's other accents are dropped there
    title: str
    instructions: str
    words: tuple[str, ...]
    phrases: tuple[str, ...]


def _listed(text: str, separator: str | None = None) -> tuple[str, ...]:
    return tuple(word.strip().upper() for word in text.split(separator))


_LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

VOCABULARIES = {
    "en": Vocabulary(
        _LATIN,
        "Word Search",
        "Find each word in the grid. They run forwards, backwards, up, down and diagonally.",
        _listed("""
            ant bee owl fox elk yak oak ivy fig jam sky gem map zip cup
            bear wolf hawk lynx mole newt swan toad wasp kiwi lime plum pear fern moss reef
            dune cave jazz quiz harp drum kite yarn wool silk onyx ruby zinc oboe taxi
            otter zebra camel koala llama moose quail raven shark squid tiger viper whale
            mango lemon grape olive onion basil thyme maple birch tulip daisy poppy comet
            orbit cloud frost storm river ocean beach piano flute banjo waltz chess kayak
            badger beaver donkey falcon ferret jaguar lizard monkey parrot rabbit salmon
            turtle walrus weasel almond banana carrot cherry garlic ginger pepper quince
            radish walnut willow orchid canyon desert forest island jungle meadow valley
            breeze galaxy meteor planet rocket violin guitar anchor basket bridge candle
            castle hammer jacket kettle ladder mirror pencil quartz saddle window wizard
            buffalo cheetah dolphin giraffe gorilla hamster leopard lobster octopus ostrich
            peacock pelican penguin sparrow apricot avocado cabbage coconut mustard pumpkin
            spinach vanilla juniper glacier volcano prairie rainbow thunder eclipse equinox
            trumpet bicycle blanket compass journey lantern library mixture pyramid village
            antelope elephant flamingo hedgehog kangaroo squirrel tortoise broccoli cinnamon
            cucumber mushroom zucchini daffodil lavender blizzard mountain asteroid clarinet
            backpack calendar keyboard necklace question umbrella alligator butterfly
            crocodile jellyfish porcupine blueberry pineapple raspberry sunflower avalanche
            hurricane waterfall saxophone xylophone adventure telescope chimpanzee rhinoceros
            woodpecker strawberry watermelon lighthouse helicopter grasshopper caterpillar
        """),
        _listed(
            "polar bear, sea lion, red panda, ice cream, full moon, palm tree, hot dog, "
            "north pole, green tea, milky way, blue jay, tide pool",
            ",",
        ),
    ),
    "es": Vocabulary(
        _LATIN + "Ñ",
        "Sopa de letras",
        "Busca las palabras en horizontal, en vertical y en diagonal.",
        _listed("""
            sol mar oso pan niño piña leña luna gato nube araña otoño sueño árbol limón ratón
            perro queso playa fuego cabaña jardín música pájaro conejo bosque fresa ciudad
            montaña caballo ballena naranja manzana ventana castaña corazón tortuga plátano
            estrella mariposa elefante guitarra invierno chocolate primavera bicicleta
        """),
        _listed("oso polar, luna llena, año nuevo, arco iris", ","),
    ),
    "de": Vocabulary(
        _LATIN + "ÄÖÜ",
        "Wortsuche",
        "Finde alle Wörter. Sie stehen waagerecht, senkrecht und diagonal.",
        _listed("""
            bär kuh see tür löwe möwe käse igel wald mond käfer vogel apfel blume wolke fuchs
            mühle pferd sonne katze brücke gemüse kürbis garten winter schule herbst spiegel
            fenster kirsche märchen brötchen frühling erdbeere gewitter schlüssel schildkröte
            regenbogen kartoffel
        """),
        _listed("roter mohn, grüner tee, alte burg, hohe tanne", ","),
    ),
    "ru": Vocabulary(
        "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
        "Найди слова",
        "Слова спрятаны по горизонтали, по вертикали и по диагонали.",
        _listed("""
            дом кот лес сыр чай волк зима луна море река хлеб заяц рыба белка весна груша жираф
            книга осень птица школа дождь дерево звезда лошадь облако собака солнце цветок
            яблоко бабочка медведь лягушка капуста корабль черепаха апельсин земляника
        """),
        _listed("белый гриб, новый год, синий кит, добрый день", ","),
    ),
}

PROSE = (
    "The ferry left before sunrise, and by the time we had found our seats the harbour was only "
    "a row of lamps behind us. Nobody spoke much. A woman in a yellow coat poured coffee from a "
    "flask and watched the gulls, which kept exactly level with the rail. Later the wind rose, "
    "the deck emptied, and the islands came up one after another out of the haze, each with its "
    "white chapel and its few sheep. We had been told that the crossing took four hours, but "
    "the captain seemed to be in no hurry, and after a while neither were we."
)
