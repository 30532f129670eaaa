// How large a scene may be. They are macros so that messages can spell them.
#ifndef FGC_SCENE_LIMITS_H
#define FGC_SCENE_LIMITS_H

#define FGC_MOST_SCENE_MEBIBYTES 8
#define FGC_MOST_DESCRIPTION_MEBIBYTES 64
#define FGC_MOST_LEVELS 64
#define FGC_MOST_NUMBER_CHARACTERS 63 // the longest that cJSON reads
#define FGC_MOST_NAME_CHARACTERS 200  // of agent types, kinds, models and colours

#define FGC_MOST_BODIES 4096
#define FGC_MOST_AGENT_TYPES 256
#define FGC_MOST_HULL_VERTICES 32
#define FGC_MOST_RING_VERTICES 10000
#define FGC_MOST_WALL_VERTICES 100000 // the boundary and all holes together
#define FGC_MOST_HOLES 20000
#define FGC_MOST_PICKUPS 4096
#define FGC_MOST_ZONES 16384 // each of bases, gates, refineries and gravity sources
#define FGC_MOST_TETHERS 50000
#define FGC_MOST_FORMATION_PAIRS 100000

#define FGC_MOST_JOINTS 128
#define FGC_MOST_SHAPES 64 // of one body
#define FGC_MOST_WHEELS 16 // likewise
#define FGC_MOST_SHAPE_VERTICES 64
#define FGC_MOST_PIECES 512 // convex, of all solid shapes together
#define FGC_MOST_NO_CONTACT_PAIRS 4096
#define FGC_MOST_MECHANISM_BODIES 256 // in a scene with any of these
#define FGC_MOST_MECHANISM_TETHERS 256

#define FGC_MOST_CHANNELS 8192
#define FGC_MOST_EXTENSIONS 64
#define FGC_MOST_PLUGIN_WORDS 65536
#define FGC_MOST_EXTENSION_OBSERVATIONS 65536
#define FGC_MOST_ROW_WORDS 100000

#define FGC_MOST_POINTS 4096 // named ones, of the arena and all bodies together
#define FGC_MOST_PARAMETERS 64
#define FGC_MOST_DEFINITIONS 256
#define FGC_MOST_VARIABLES 64
#define FGC_MOST_STARTS 256
#define FGC_MOST_OWN_TERMS 64
#define FGC_MOST_HINTS 64
#define FGC_MOST_FAILURES 64
#define FGC_MOST_OWN_OBSERVATIONS 256
#define FGC_MOST_FORMULA_BYTES 262144 // of all formulas together

#define FGC_SPELL_TOKEN(token) #token
#define FGC_SPELL(limit) FGC_SPELL_TOKEN(limit)

#endif
