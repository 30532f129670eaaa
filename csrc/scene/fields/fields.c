// The field table: the root, the world's mechanics and its rewards.
#include "scene/fields/fields.h"

// clang-format off
static const fgc_field physics_fields[] = {
  FGC_NUMBER("dt", 1.0 / 60, 0.0001, 0.1, "s", "Simulated time per frame."),
  FGC_INTEGER("substeps", 4, 1, 32, "Integration and collision steps per frame."),
  FGC_INTEGER("solver_iterations", 8, 1, 32, "Most passes of the contact solver per substep."),
  FGC_FLAG("thorough", true,
           "In a scene with mechanisms, solves exactly the worlds that those passes do not settle. Slower, and right at any ratio of masses."),
  FGC_FLAG("lethal_walls", false, "A vehicle that touches a wall ends the world."),
  FGC_FLAG("lethal_bodies", false, "A vehicle that touches another body ends the world."),
  FGC_FIELDS_END,
};

static const fgc_field zone_fields[] = {
  FIELD("name", TEXT, "What formulas call it.", .flags = DESCRIPTIVE, NAME_LENGTH),
  FGC_POINT("position", 0, 0, FGC_LARGEST_COORDINATE, "m", "Centre, in playable space."),
  FGC_NUMBER("radius", 1, 0.01, 1000, "m", "Reach of the zone."),
  FGC_FIELDS_END,
};

static const fgc_field storage_fields[] = {
  FGC_INTEGER("capacity", 5, 1, 10000, "Pickups that fill a vehicle."),
  FGC_NUMBER("unload_seconds", 2, 0.01, 10000, "s", "Time in a refinery to empty a full load."),
  FIELD("full_reward", NUMBER, "Paid when a vehicle fills up.",
        .flags = DESCRIPTIVE, .text = "rewards.pickup; 0 in tandem", RANGE(0, 10000)),
  FGC_FIELDS_END,
};

static const fgc_field gravity_fields[] = {
  FGC_POINT("position", 0, 0, FGC_LARGEST_COORDINATE, "m", "May lie outside playable space."),
  FGC_NUMBER("strength", 10, -100000, 100000, "m³/s²", "Attracts above zero, and repels below."),
  FGC_NUMBER("softening", 2, 0.01, 1000, "m", "Weakens the pull within about this distance."),
  FGC_FIELDS_END,
};

static const fgc_field tether_fields[] = {
  FGC_INTEGER("a", 0, 0, FGC_MOST_BODIES - 1, "Index of the source body."),
  FGC_INTEGER("b", -1, -1, FGC_MOST_BODIES - 1, "Index of the target body, or -1 to start detached."),
  FIELD("rest_length", NUMBER, "Length with no tension. In the harvest task, the cable's length.",
        .flags = FGC_OPTIONAL, RANGE(0, 10000), .unit = "m",
        .text = "the starting distance; 2 if detached; 2.5 for a cable"),
  FGC_NUMBER("stiffness", 25, 0, 1000000, "N/m", "Of the spring, which pushes as well as pulls."),
  FGC_NUMBER("damping", 6, 0, 100000, "N·s/m", "Resists changes of length."),
  FGC_NUMBER("break_force", 500, 0, 1e12, "N", "The tether detaches above this force."),
  FGC_NUMBER("hook_range", 2, 0, 1000, "m", "How near cargo must be for an automatic tether."),
  FGC_FLAG("automatic", false, "While detached, attaches to the nearest cargo in range."),
  FGC_POINT("anchor_a", 0, 0, FGC_LARGEST_SIDE, "m", "Where it is tied to a, in that body's frame."),
  FGC_POINT("anchor_b", 0, 0, FGC_LARGEST_COORDINATE, "m", "Likewise for b; or the point in the world."),
  FGC_FLAG("to_world", false, "Ties it to the world at anchor_b, in place of a body b."),
  FGC_FLAG("rope", false, "It only pulls."),
  FGC_FLAG("rigid", false,
           "It does not stretch, and breaks only if break_force is given. With no length, it is a pin."),
  FIELD("cable", FLAG, NULL, .flags = FGC_DERIVED),
  FGC_FIELDS_END,
};

static const fgc_field reward_fields[] = {
  FGC_NUMBER("progress", 1, 0, 1000, NULL,
             "Per metre gained on the current target. In tandem, weighs nearness to the shared gate."),
  FGC_NUMBER("distance_squared", 1, 0, 1000, NULL,
             "Per square metre of a frame's displacement, averaged over vehicles."),
  FGC_NUMBER("hooked_rock_distance", 1, 0, 1000, NULL,
             "Per metre that hooked cargo travels. Defaults to 0 in tandem."),
  FGC_NUMBER("collision", 2, 0, 10000, NULL, "Penalty per substep in which a vehicle touches a body."),
  FGC_NUMBER("wall_collision", 100, 0, 10000, NULL,
             "Penalty per frame in which a vehicle touches a wall."),
  FGC_NUMBER("pickup", 10, 0, 10000, NULL, "Per pickup collected. Defaults to 0 in tandem."),
  FGC_NUMBER("delivery", 100, 0, 10000, NULL,
             "Per cargo body delivered, or full load unloaded. Defaults to 0 in tandem."),
  FGC_NUMBER("gate", 30, 0, 10000, NULL, "Per gate passed. In tandem, the vehicles share it."),
  FGC_NUMBER("formation", 50, 0, 100, NULL, "Per frame of perfect formation. Tandem only."),
  FGC_NUMBER("catch", 10, 0, 10000, NULL, "Per automatic attachment. Harvest only."),
  FGC_NUMBER("harvest_delivery", 0, 0, 10000, NULL, "Takes the place of delivery. Harvest only."),
  FGC_FIELDS_END,
};

static const fgc_field formation_pair_fields[] = {
  FIELD("a", INTEGER, "Body index of one vehicle.", .flags = FGC_REQUIRED, RANGE(0, FGC_MOST_BODIES - 1)),
  FIELD("b", INTEGER, "Body index of another.", .flags = FGC_REQUIRED, RANGE(0, FGC_MOST_BODIES - 1)),
  FIELD("distance", NUMBER, "The separation they should keep.",
        .flags = FGC_REQUIRED, RANGE(0.1, 1000), .unit = "m"),
  FGC_FIELDS_END,
};

static const fgc_field extension_fields[] = {
  FIELD("kind", TEXT, "A registered world extension, whose own fields go beside this one.",
        .flags = FGC_REQUIRED),
  FGC_FIELDS_END,
};

static const fgc_field no_fields[] = {FGC_FIELDS_END};

#define RING_OF_WALLS RANGE(3, FGC_MOST_RING_VERTICES), .unit = "m", ITEM(POINT, WITHIN(FGC_LARGEST_SIDE))

static const fgc_field root_fields[] = {
  FIELD("$schema", TEXT, "Tells a text editor where the JSON Schema is.", .flags = DESCRIPTIVE),
  FGC_INTEGER("version", 1, 1, 1, "Of the scene format."),
  FIELD("name", TEXT, "The scene's title.", .flags = FGC_COSMETIC, .text = "Untitled experiment"),
  FIELD("description", TEXT, "Shown under the title.",
        .flags = FGC_COSMETIC, .text = "Custom continuous-control experiment."),
  FIELD("task", TEXT, "Tandem and harvest change the rules. Any other task only chooses the readout.",
        .flags = FGC_COSMETIC | FGC_OPEN, .text = "navigation",
        .choices = "navigation|forage|tandem|harvest"),
  FIELD("size", POINT, "Width and height of the arena.",
        .fallback = {64, 44}, RANGE(4, FGC_LARGEST_SIDE), .unit = "m"),
  FIELD("origin", POINT, "The arena's lower left corner.", RANGE(-FGC_LARGEST_SIDE, 0), .unit = "m"),
  FIELD("boundary", LIST, "The outer wall.",
        .flags = FGC_OPTIONAL | FGC_RING, .text = "the rectangle of size", RING_OF_WALLS),
  FIELD("holes", LIST, "Solid obstacles, each a ring like the boundary.",
        RANGE(0, FGC_MOST_HOLES), ITEM(LIST, .flags = FGC_RING, RING_OF_WALLS)),
  FIELD("physics", OBJECT, "Time steps, and what is lethal.", .fields = physics_fields),
  FIELD("agent_types", MAP, "Named sets of body defaults.",
        .flags = FGC_COSMETIC, RANGE(0, FGC_MOST_AGENT_TYPES),
        ITEM(OBJECT, .fields = fgc_agent_type_fields)),
  FGC_OBJECTS("bodies", fgc_body_fields, 1, FGC_MOST_BODIES, "Vehicles, cargo and all else that moves."),
  FGC_OBJECTS("joints", fgc_joint_fields, 0, FGC_MOST_JOINTS, "Hinges, sliders and welds, which join bodies into trees."),
  FGC_OBJECTS("no_contact", fgc_no_contact_fields, 0, FGC_MOST_NO_CONTACT_PAIRS,
              "Pairs of bodies that pass through each other."),
  FGC_OBJECTS("tethers", tether_fields, 0, FGC_MOST_TETHERS, "Springs, ropes and rods between bodies."),
  FGC_OBJECTS("gravity", gravity_fields, 0, FGC_MOST_ZONES, "Point sources that act on every body."),
  FGC_OBJECTS("bases", zone_fields, 0, FGC_MOST_ZONES, "Zones where cargo bodies are delivered."),
  FGC_OBJECTS("gates", zone_fields, 0, FGC_MOST_ZONES, "Zones to pass in order, and round again."),
  FGC_OBJECTS("pickups", zone_fields, 0, FGC_MOST_PICKUPS, "Items that vehicles collect by touch."),
  FGC_OBJECTS("refineries", zone_fields, 0, FGC_MOST_ZONES, "Zones where full vehicles unload."),
  FIELD("cargo", OBJECT, "Gives each vehicle limited storage for pickups. Needs a refinery.",
        .flags = FGC_OPTIONAL, .fields = storage_fields),
  FGC_NUMBER("respawn_seconds", 4, 0, 10000, "s", "Time before a collected pickup returns."),
  FGC_FLAG("keep_delivered_rocks", false, "Delivered cargo stays in the world."),
  FGC_NUMBER("hook_mass", 0.25, 0.01, 100, "kg", "Of each hook in the harvest task."),
  FGC_NUMBER("formation_distance", 3, 0.1, 1000, "m", "The separation that tandem vehicles should keep."),
  FGC_OBJECTS("formation_pairs", formation_pair_fields, 0, FGC_MOST_FORMATION_PAIRS,
              "Pairs of vehicles with a separation of their own."),
  NAMED_POINTS("Places in the arena, by the names that formulas call them."),
  FIELD("problem", OBJECT, "The scene's own costs, goal and starts, as formulas.",
        .flags = FGC_OPTIONAL, .fields = fgc_problem_fields),
  FIELD("rewards", OBJECT, "The weight of each reward term.", .flags = FGC_COSMETIC, .fields = reward_fields),
  FIELD("extensions", LIST, "Compiled rules that run after each frame, in order.",
        RANGE(0, FGC_MOST_EXTENSIONS), ITEM(EXTENSION, .fields = extension_fields)),
  FIELD("environment", OBJECT, "Flight and scenery.", .fields = fgc_environment_fields),
  FIELD("presentation", OBJECT, "The page's readouts.", .flags = DESCRIPTIVE, .fields = fgc_presentation_fields),
  FIELD("evaluation", OBJECT, "The goal of an episode.", .flags = DESCRIPTIVE, .fields = fgc_evaluation_fields),
  FIELD("circuit", OBJECT, "Facts for a circuit's preview.",
        .flags = DESCRIPTIVE | FGC_OPEN, .fields = fgc_circuit_fields),
  FIELD("controller_defaults", OBJECT,
        "Starting settings. Any other key is a controller's id, with an object of its settings.",
        .flags = DESCRIPTIVE | FGC_OPEN, .fields = fgc_controller_fields),
  FIELD("rock_options", OBJECT, "The page's record of its rock sliders. It has no effect.",
        .flags = DESCRIPTIVE | FGC_OPEN, .fields = no_fields),
  FIELD("metadata", OBJECT, "Notes of your own. They have no effect.",
        .flags = DESCRIPTIVE | FGC_OPEN, .fields = no_fields),
  FGC_FIELDS_END,
};
// clang-format on

const fgc_field fgc_scene_field = {.type = FGC_FIELD_OBJECT, .fields = root_fields};
