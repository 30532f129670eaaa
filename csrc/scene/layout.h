// A world's row: everything that can influence its future, as 32-bit words, in this order.
//
//   header      8 words
//   bodies      7 each, hooks last
//   gates       1 per vehicle: gates passed (int)
//   tethers     2 each, cables last
//   pickups     3 each
//   auxiliary   floats: each actuator's state in vehicle order, then each extension's
//   storage     4 per vehicle, when the scene has storage
//
// A scene with formulas goes on:
//
//   variables   1 each
//   goal        2, when its problem has one
//   impacts     1 per body: the greatest closing speed of its contacts in the last frame
//   action      1 per channel, as last played
//   joints      2 for each hinge and slider
//
// Words are floats unless marked. No float in a row is NaN, infinite or a negative zero.
#ifndef FGC_SCENE_LAYOUT_H
#define FGC_SCENE_LAYOUT_H

enum {
  FGC_HEADER_TICK, // ints throughout
  FGC_HEADER_RANDOM_LOW,
  FGC_HEADER_RANDOM_HIGH,
  FGC_HEADER_GATES,
  FGC_HEADER_PICKUPS,
  FGC_HEADER_DELIVERIES,
  FGC_HEADER_CATCHES,
  FGC_HEADER_DEATH, // 0 while alive; else the cause, plus the body shifted left by 8
  FGC_HEADER_WORDS
};

enum {
  FGC_DEATH_WALL = 1,
  FGC_DEATH_BODY,
  FGC_DEATH_NUMERICAL, // a body past the speed or spin limit, or not finite
  FGC_DEATH_PLUGIN,    // a plugin's state or reward was not finite; the body is 0
  FGC_DEATH_FAILED,    // by a condition of the problem; in place of the body, that formula's index
  FGC_DEATH_FORMULA,   // a formula was not finite; likewise
  FGC_DEATH_BODY_SHIFT = 8
};

enum {
  FGC_BODY_X,
  FGC_BODY_Y,
  FGC_BODY_VELOCITY_X,
  FGC_BODY_VELOCITY_Y,
  FGC_BODY_ANGLE,
  FGC_BODY_SPIN,
  FGC_BODY_FLAGS, // int; 0 at the start
  FGC_BODY_WORDS
};

enum {
  FGC_FLAG_INACTIVE = 1,      // delivered cargo that has left the world
  FGC_FLAG_LOCKED = 2,        // retained cargo that has not yet left every base
  FGC_FLAG_TOUCHING_WALL = 4, // in the last frame; kept for vehicles, and with formulas for all
  FGC_FLAG_TOUCHING_BODY = 8, // likewise
  // The bits from here up count a vehicle's pickups, or a passive body's frames at rest.
  FGC_FLAG_COUNT_SHIFT = 8,
  // A passive body whose count has reached this is asleep.
  FGC_FRAMES_TO_SLEEP = 20
};

enum {
  FGC_TETHER_TARGET, // int: a body, -1 when detached, or FGC_TETHER_WORLD
  FGC_TETHER_LENGTH,
  FGC_TETHER_WORDS
};

enum {
  FGC_TETHER_WORLD = -2
};

enum {
  FGC_JOINT_Q,
  FGC_JOINT_V,
  FGC_JOINT_WORDS
};

enum {
  FGC_PICKUP_X,
  FGC_PICKUP_Y,
  FGC_PICKUP_COOLDOWN, // int: frames until it returns; 0 while it can be collected
  FGC_PICKUP_WORDS
};

enum {
  FGC_STORAGE_LOAD,
  FGC_STORAGE_RETURNING, // int: 1 from full until empty
  FGC_STORAGE_DELIVERED, // units unloaded so far
  FGC_STORAGE_CYCLES,    // int: loads emptied
  FGC_STORAGE_WORDS
};

enum {
  FGC_GOAL_HELD, // int: frames on end for which its condition has held, up to those needed
  FGC_GOAL_MET,  // int: 1 once it has been met
  FGC_GOAL_WORDS
};

// The first word of each part, and the row's length. An empty part starts where the next does.
typedef struct {
  int bodies, gates, tethers, pickups, auxiliary, storage, joints;
  int variables, goal, impacts, action;
  int words;
} fgc_layout;

#endif
