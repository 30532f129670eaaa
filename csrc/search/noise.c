#include "search/noise.h"

#include <string.h>

// For a normal, positive x, good to about 1e-7: several times quicker than fgc_log.
static float quick_log(float x) {
  const int32_t root_half_bits = 0x3f3504f3;
  int32_t bits = 0;
  memcpy(&bits, &x, sizeof bits);
  int32_t exponent = (bits - root_half_bits) >> 23;
  bits -= exponent * (1 << 23);
  float mantissa = 0; // from √½ to √2
  memcpy(&mantissa, &bits, sizeof mantissa);
  float ratio = (mantissa - 1) / (mantissa + 1);
  float square = ratio * ratio;
  float series = 2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7)));
  return (float)exponent * 0.69314718F + ratio * series;
}

// Marsaglia's polar method.
fgc_point fgc_noise_normal_pair(fgc_random *random) {
  for (;;) {
    uint64_t bits = fgc_random_bits(random);
    fgc_point point = {(float)(int32_t)(uint32_t)bits * 0x1p-31F,
                       (float)(int32_t)(uint32_t)(bits >> 32) * 0x1p-31F};
    float square = fgc_point_dot(point, point);
    if (square > 0 && square < 1) {
      return fgc_point_scale(point, fgc_sqrt(-2 * quick_log(square) / square));
    }
  }
}

void fgc_noise_normals(fgc_random *random, float *values, int count) {
  for (int i = 0; i < count; i += 2) {
    fgc_point pair = fgc_noise_normal_pair(random);
    values[i] = pair.x;
    if (i + 1 < count) {
      values[i + 1] = pair.y;
    }
  }
}

void fgc_noise_carve(fgc_noise *noise, fgc_arena *arena, int length) {
  noise->length = length;
  noise->size = 1;
  while (noise->size < length) {
    noise->size *= 2;
  }
  noise->amplitudes = FGC_TAKE(arena, float, noise->size);
  noise->twiddles = FGC_TAKE(arena, fgc_point, noise->size / 2);
  noise->values = FGC_TAKE(arena, fgc_point, noise->size);
}

void fgc_noise_prepare(fgc_noise *noise) {
  for (int i = 0; i < noise->size / 2; i++) {
    double angle = 2 * FGC_PI * i / noise->size;
    noise->twiddles[i] = (fgc_point){(float)fgc_cos(angle), (float)fgc_sin(angle)};
  }
}

// The constant term is as strong as the slowest wave, since the power law has no value there.
static void shape_spectrum(fgc_noise *noise, float beta) {
  double power = 0;
  for (int i = 0; i < noise->size; i++) {
    int frequency = fgc_max_int(fgc_min_int(i, noise->size - i), 1);
    double amplitude = fgc_pow(frequency, -0.5 * beta);
    noise->amplitudes[i] = (float)amplitude;
    power += amplitude * amplitude;
  }
  float scale = 1 / fgc_sqrt((float)power);
  for (int i = 0; i < noise->size; i++) {
    noise->amplitudes[i] *= scale;
  }
  noise->beta = beta;
}

// A radix-2 Fourier transform of values that are in bit-reversed order.
static void transform(fgc_noise *noise) {
  fgc_point *values = noise->values;
  for (int half = 1; half < noise->size; half *= 2) {
    int stride = noise->size / (2 * half);
    for (int start = 0; start < noise->size; start += 2 * half) {
      for (int i = 0; i < half; i++) {
        fgc_point turn = noise->twiddles[i * stride];
        fgc_point even = values[start + i];
        fgc_point odd = values[start + half + i];
        fgc_point turned = {odd.x * turn.x - odd.y * turn.y, odd.x * turn.y + odd.y * turn.x};
        values[start + i] = fgc_point_add(even, turned);
        values[start + half + i] = fgc_point_subtract(even, turned);
      }
    }
  }
}

// Adds one to a number whose bits run the other way.
static int next_reversed(int reversed, int size) {
  int bit = size / 2;
  for (; reversed & bit; bit /= 2) {
    reversed ^= bit;
  }
  return reversed | bit;
}

// The transform of complex white noise under a symmetric spectrum has independent real and
// imaginary parts, so one transform gives two sequences.
void fgc_noise_draw(fgc_noise *noise, fgc_random *random, float beta) {
  if (beta == 0) {
    for (int i = 0; i < noise->length; i++) {
      noise->values[i] = fgc_noise_normal_pair(random);
    }
    return;
  }
  if (beta != noise->beta) {
    shape_spectrum(noise, beta);
  }
  int place = 0;
  for (int i = 0; i < noise->size; i++) {
    noise->values[place] = fgc_point_scale(fgc_noise_normal_pair(random), noise->amplitudes[i]);
    place = next_reversed(place, noise->size);
  }
  transform(noise);
}

// The correlation is the transform of the power. The second half of the circle is the first,
// negated.
void fgc_noise_correlations(fgc_noise *noise, float beta, double *correlations) {
  if (beta != noise->beta) {
    shape_spectrum(noise, beta);
  }
  int half = noise->size / 2;
  correlations[0] = 1;
  for (int lag = 1; lag < noise->length; lag++) {
    correlations[lag] = 0;
    for (int i = 0; i < noise->size; i++) {
      int turn = i * lag % noise->size;
      double cosine = turn < half ? noise->twiddles[turn].x : -noise->twiddles[turn - half].x;
      correlations[lag] += cosine * noise->amplitudes[i] * noise->amplitudes[i];
    }
  }
}
