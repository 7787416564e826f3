/* Whether this is a build under AddressSanitizer, which gcc and clang say in different ways. */
#ifndef HX_CMD_OS_SANITIZER_H
#define HX_CMD_OS_SANITIZER_H

#if defined(__SANITIZE_ADDRESS__)
#define HX_IS_SANITIZED 1
#elif defined(__has_feature)
#define HX_IS_SANITIZED __has_feature(address_sanitizer)
#else
#define HX_IS_SANITIZED 0
#endif

#endif
