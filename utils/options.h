/* Asks whether an option is defined, in the middle of a macro, where #ifdef cannot stand. */
#ifndef PQOV_OPTIONS_H
#define PQOV_OPTIONS_H

/* Each gives what follows the option, or nothing. An option counts if it is defined as 1 or as nothing. */
#define UOV_WITH(option, ...) UOV_CHOOSE(option, UOV_KEEP, UOV_DROP)(__VA_ARGS__)
#define UOV_WITHOUT(option, ...) UOV_CHOOSE(option, UOV_DROP, UOV_KEEP)(__VA_ARGS__)

/* Only such an option pastes into a macro that holds a comma, which moves `yes` into third place. */
#define UOV_CHOOSE(value, yes, no) UOV_THIRD(UOV_COMMA_IF_##value, yes, no, ~)
#define UOV_COMMA_IF_ ,
#define UOV_COMMA_IF_1 ,
#define UOV_THIRD(...) UOV_THIRD_EXPANDED(__VA_ARGS__)
#define UOV_THIRD_EXPANDED(first, second, third, ...) third
#define UOV_KEEP(...) __VA_ARGS__
#define UOV_DROP(...)

#endif
