// Every threshold of the physics. Changing one that is not marked "culling" changes the bits.
#ifndef FGC_PHYSICS_TOLERANCES_H
#define FGC_PHYSICS_TOLERANCES_H

// m. Shapes this close touch, and an overlap this small is left alone, so that a resting contact
// holds from one substep to the next.
#define FGC_SLOP 0.001F

// m. A face that touches at one end is also held at the other when that is this close, which stops
// a hull from rocking between its corners.
#define FGC_SECOND_POINT_GAP 0.02F

// m. The least distance kept between a body's centre and a wall, whatever pushes it.
#define FGC_CENTRE_SKIN 0.002F

// m/s. Slower impacts do not bounce, so that bodies come to rest.
#define FGC_BOUNCE_SPEED 0.5F

// The share of an overlap that one substep undoes, and the most it may move a pair, in m. Overlaps
// are undone by moving bodies and never by speeding them up, which would add energy.
#define FGC_OVERLAP_SHARE 0.8F
#define FGC_LONGEST_PAIR_PUSH 0.05F

// m/s². A contact is solved again while its speeds may be wrong by this times the substep.
#define FGC_SETTLED_ACCELERATION 0.06F

// A contact with this restitution is lively: a blow crosses a row of them one collision at a time.
#define FGC_LIVELY_RESTITUTION 0.5F

// Between masses more uneven than this ratio, an overlap deeper than this, in m, is opened by the
// thorough solver.
#define FGC_UNEVEN_MASSES 8.0F
#define FGC_DEEP_OVERLAP 0.003F

// An island goes to the thorough solver when the quick one leaves more than this share of its
// closing speeds; or when it is being pressed, and no body moves faster than this share of them.
#define FGC_CRUSHING_SHARE 0.4F
#define FGC_STANDING_SHARE 0.5F

// m/s². A supported body is at rest while its speed is under this times the frame: 1 mm/s at 60 Hz.
#define FGC_RESTING_ACCELERATION 0.06F

// m/s and rad/s. Smaller values become zero, before they decay into slow denormal numbers.
#define FGC_NEGLIGIBLE_SPEED 1e-12F

// m/s and rad/s. A world in which a body passes either dies.
#define FGC_SPEED_LIMIT 1e4F
#define FGC_SPIN_LIMIT 1e5F

// m. Points closer than this have no direction between them.
#define FGC_NEGLIGIBLE_LENGTH 1e-6F

// rad. Up to this, a heading is turned by a short series, with an error under 1e-7.
#define FGC_SMALL_TURN 0.1F

// m, culling. How far a body may move before its list of nearby bodies, or walls, is made again.
#define FGC_NEIGHBOUR_SKIN 0.5F
#define FGC_EDGE_LIST_SKIN 0.25F

enum {
  // A body keeps its first contacts with other bodies, in order of body index.
  FGC_MOST_PAIR_CONTACTS = 8,
  // A hull keeps its deepest contacts with walls. A circle has at most two.
  FGC_MOST_WALL_CONTACTS = 4,
  // A hull is tested against at most this many edges, the nearest to its centre.
  FGC_MOST_LISTED_EDGES = 32,
  // A larger island keeps the quick solver's answer.
  FGC_MOST_ISLAND_BODIES = 128,
  // Collisions in turn, in one substep. A ball between a wall and 1,000 times its mass makes 99.
  FGC_MOST_WAVES = 128
};

#endif
