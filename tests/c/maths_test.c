// The portable maths, against the C library's.
#include <math.h>

#include "base/lane_maths.h"
#include "check.h"

enum {
  SAMPLES = 2000
};

static double sample(int index, double low, double high) {
  return low + (high - low) * index / SAMPLES;
}

static void double_precision_functions_are_accurate(void) {
  for (int i = 0; i <= SAMPLES; i++) {
    double angle = sample(i, -10000, 10000);
    CHECK_NEAR(fgc_sin(angle), sin(angle), 1e-14);
    CHECK_NEAR(fgc_cos(angle), cos(angle), 1e-14);
    CHECK_NEAR(fgc_atan2(sin(angle), cos(angle)), atan2(sin(angle), cos(angle)), 1e-14);
    double steering = sample(i, -1.4, 1.4);
    CHECK_NEAR(fgc_tan(steering), tan(steering), 1e-13);
    double power = sample(i, -700, 700);
    CHECK_NEAR(fgc_exp(power) / exp(power), 1, 1e-14);
    CHECK_NEAR(fgc_log(exp(power)), power, 1e-12);
  }
}

static void lane_functions_are_accurate(void) {
  for (int i = 0; i <= SAMPLES; i++) {
    double angle = (float)sample(i, -100, 100);
    lane_vector direction = lanes_direction(lanes_of((float)angle));
    CHECK_NEAR(direction.x[0], cos(angle), 3e-7);
    CHECK_NEAR(direction.y[0], sin(angle), 3e-7);
    CHECK_NEAR(lanes_wrap_angle(lanes_of((float)angle))[0], remainder(angle, 2 * FGC_PI), 5e-7);
    double power = (float)sample(i, -80, 80);
    CHECK_NEAR(lanes_exp(lanes_of((float)power))[0] / exp(power), 1, 5e-7);
    CHECK_NEAR(lanes_log(lanes_of((float)exp(power)))[0], power, 3e-7 * (1 + fabs(power)));
  }
}

int main(void) {
  RUN(double_precision_functions_are_accurate);
  RUN(lane_functions_are_accurate);
  return check_summary();
}
