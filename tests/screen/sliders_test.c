/* Tests finding a slider, and reading and restoring its exact value. */
#include "tests/screen/screen.h"

TestSuite(sliders, .fini = screen_close);

#define PAGE_UP "\033[5~"
#define PAGE_DOWN "\033[6~"
#define HOME "\033OH"
#define END "\033[4~"

Test(sliders, they_are_found_by_page_by_name_and_by_meaning)
{
    screen_open("ecotone hunt --ticks 0 --set tournament=4", 80, 24);
    screen_await("paused");
    screen_type(END);
    screen_await("▸predator_vision_max");
    screen_type(HOME PAGE_DOWN PAGE_DOWN PAGE_UP);
    screen_await("▸handling_ticks");
    screen_type("/prey vis" DOWN "\r");
    screen_await("▸prey_vision_min");
    screen_type("/harmless");
    screen_await("miss_ticks");
    screen_type(ESCAPE);
    screen_await("▸prey_vision_min");
    screen_type("/quux\r");
    screen_await("No parameter matches 'quux'");
    screen_type("u");
    screen_await("changed first 1/");
    screen_await("▸tournament");
}

Test(sliders, the_chosen_value_is_shown_whole_and_starts_the_prompt)
{
    screen_open("ecotone selection --ticks 0 --set food_energy=2000001", 48, 14);
    screen_await(" 2000001\n");
    static const char *const legend[] = {"population 10", "food 20", "loners ", "cooperators ",
                                         "fighters "};
    for (size_t i = 0; i < COUNT_OF(legend); i++)
        expect_contains(screen_settled(), legend[i]);
    screen_type("\r");
    screen_await("food_energy: 2000001");
    screen_type("\1777\r");
    screen_await(" 2000007\n");
    screen_type("D");
    screen_await(" 2000000\n");
    screen_type("dt");
    screen_await(" 2000001\n");
    screen_await("1 ████████████ 15");
}
