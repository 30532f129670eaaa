// The C test harness. Each tests/c/*_test.c is a program that sees the engine's inner headers:
//
//   static void adding_zero_changes_nothing(void) {
//     CHECK(1 + 0 == 1);
//   }
//
//   int main(void) {
//     RUN(adding_zero_changes_nothing);
//     return check_summary();
//   }
#ifndef FGC_TESTS_CHECK_H
#define FGC_TESTS_CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int check_count;
static int check_failures;

// CHECK and CHECK_NEAR report a failure and carry on. REQUIRE ends the program.
#define CHECK(condition) check_that((condition), #condition, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
  check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define REQUIRE(condition) (CHECK(condition) ? (void)0 : exit(EXIT_FAILURE))
#define RUN(test) check_run((test), #test)

static inline bool check_that(bool holds, const char *text, const char *file, int line) {
  check_count++;
  if (!holds) {
    check_failures++;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
  }
  return holds;
}

static inline bool check_near(double actual, double expected, double tolerance, const char *text,
                              const char *file, int line) {
  bool holds = actual >= expected - tolerance && actual <= expected + tolerance;
  if (!check_that(holds, text, file, line)) {
    fprintf(stderr, "  it is %.9g, not %.9g within %g\n", actual, expected, tolerance);
  }
  return holds;
}

static inline void check_run(void (*test)(void), const char *name) {
  int failures_before = check_failures;
  test();
  printf("%s %s\n", check_failures == failures_before ? "ok" : "FAILED", name);
  fflush(stdout);
}

// The program's exit status. A program that checked nothing fails.
static inline int check_summary(void) {
  printf("%d checks, %d failed\n", check_count, check_failures);
  return check_count > 0 && check_failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
