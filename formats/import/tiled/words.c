#include "formats/import/tiled/words.h"

#include <string.h>

enum { LONGEST_WORD = 24, LONGEST_NAME = 200 };

static const char *const terrains[HX_TERRAIN_COUNT] = {
    [HX_TERRAIN_FLOOR] = " floor flooring carpet rug ",
    [HX_TERRAIN_GRASS] = " grass lawn meadow field ",
    [HX_TERRAIN_PATH] = " path road dirt sand beach trail ",
    [HX_TERRAIN_BRIDGE] = " bridge dock pier ",
    [HX_TERRAIN_WATER] = " water river lake sea ocean pond ",
    [HX_TERRAIN_PROP] = (" furniture prop decor deco decoration decorative misc stuff fence rock "
                         "crate barrel table bush "),
    [HX_TERRAIN_TREE] = " tree forest hedge ",
    [HX_TERRAIN_WALL] = " wall building house cliff window ",
    [HX_TERRAIN_OVERHEAD] = " above overhead roof ceiling canopy cloud shadow ",
};

static const char *const solidities[HX_SOLIDITY_COUNT] = {
    [HX_SOLIDITY_LIKELY] = " tree forest hedge building house cliff fence rock furniture platform ",
    [HX_SOLIDITY_SOLID] = (" wall blocking blocked blocker collision collide collider collidable "
                           "solid obstacle barrier impassable unwalkable "),
    [HX_SOLIDITY_PASSABLE] = " nonblocking nonsolid nocollide nocollision walkable passable ",
};

static const char *const parts[HX_PART_COUNT] = {
    [HX_PART_SPAWN] = " spawn spawnpoint start entrance ",
    [HX_PART_PLAYER] = " player hero avatar playerstart playerspawn ",
    [HX_PART_NEUTRAL] = " npc neutral character villager merchant shopkeeper friend ally animal ",
    [HX_PART_THREAT] =
        (" threat enemy enemies monster mob foe boss hostile spawner skeleton zombie "
         "goblin orc slime ghost demon dragon spider bat rat snake wolf troll bandit "
         "turret trap spike hazard "),
    [HX_PART_LOOT] = (" loot item pickup collectible collectable treasure chest coin gold gem "
                      "diamond potion heart ammo weapon powerup searchable "),
    [HX_PART_KEY] = " key keycard ",
    [HX_PART_DOOR] = " door gate ",
    [HX_PART_LIGHT] = " light torch lamp lantern candle brazier campfire ",
    [HX_PART_EXIT] = " exit goal finish portal warp teleport teleporter stair transition ",
};

static bool is_lower(char character)
{
    return character >= 'a' && character <= 'z';
}

static bool is_letter(char character)
{
    return is_lower((char)(character | 32));
}

/* A word in lower case between spaces. */
typedef struct word {
    char text[LONGEST_WORD + 3];
    size_t size;
} word;

static bool next_word(const char *name, size_t *at, word *found)
{
    while (*at < LONGEST_NAME && name[*at] != '\0' && !is_letter(name[*at])) {
        ++*at;
    }
    *found = (word){" ", 1};
    while (*at < LONGEST_NAME && is_letter(name[*at])) {
        const char letter = name[(*at)++];
        if (found->size <= LONGEST_WORD) {
            found->text[found->size++] = (char)(letter | 32);
        }
        if (is_lower(letter) && !is_lower(name[*at])) {
            break;
        }
    }
    found->text[found->size] = ' ';
    return found->size > 1;
}

static bool is_among(word wanted, const char *words)
{
    for (const char *ending = "se"; strstr(words, wanted.text) == NULL; ending++) {
        if (wanted.text[wanted.size - 1] != *ending || wanted.size < 4) {
            return false;
        }
        wanted.text[wanted.size--] = '\0';
        wanted.text[wanted.size] = ' ';
    }
    return true;
}

static int list_of(word wanted, const char *const *lists, int count)
{
    while (--count > 0 && !is_among(wanted, lists[count])) {
    }
    return count;
}

hx_terrain hx_terrain_of(const char *name)
{
    int terrain = HX_TERRAIN_UNKNOWN;
    word found;
    for (size_t at = 0; next_word(name, &at, &found);) {
        const int said = list_of(found, terrains, HX_TERRAIN_COUNT);
        terrain = said > terrain ? said : terrain;
    }
    return (hx_terrain)terrain;
}

hx_solidity hx_solidity_of(const char *name)
{
    int solidity = HX_SOLIDITY_UNKNOWN;
    bool negated = false;
    word found;
    for (size_t at = 0; next_word(name, &at, &found);) {
        int said = list_of(found, solidities, HX_SOLIDITY_COUNT);
        if (negated && said >= HX_SOLIDITY_SOLID) {
            said = said == HX_SOLIDITY_SOLID ? HX_SOLIDITY_PASSABLE : HX_SOLIDITY_SOLID;
        }
        solidity = said > solidity ? said : solidity;
        negated = strstr(" no non not ", found.text) != NULL;
    }
    return (hx_solidity)solidity;
}

/* The last word decides, as in "boss key", but any way out is an exit. */
hx_part hx_part_of(const char *name)
{
    int part = HX_PART_NONE;
    word found;
    for (size_t at = 0; part != HX_PART_EXIT && next_word(name, &at, &found);) {
        const int said = list_of(found, parts, HX_PART_COUNT);
        const bool is_vague = said <= HX_PART_SPAWN || said == HX_PART_NEUTRAL;
        part = !is_vague || (part <= HX_PART_SPAWN && said > part) ? said : part;
    }
    return (hx_part)part;
}

bool hx_says_any(const char *name, const char *words)
{
    bool said = false;
    word found;
    for (size_t at = 0; next_word(name, &at, &found);) {
        said |= is_among(found, words);
    }
    return said;
}
