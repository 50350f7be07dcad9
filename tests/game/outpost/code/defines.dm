#define NONE 0
#define EMISSIVE_PLANE 14

// A lower number is further in front.
#define BODY_BEHIND_LAYER 20
#define BODYPARTS_LAYER 19
#define BODY_ADJ_LAYER 18
#define BODY_LAYER 17
#define UNIFORM_LAYER 15
#define ID_LAYER 14
#define GLOVES_LAYER 13
#define SHOES_LAYER 12
#define EARS_LAYER 11
#define SUIT_LAYER 10
#define GLASSES_LAYER 9
#define BELT_LAYER 8
#define SUIT_STORE_LAYER 7
#define NECK_LAYER 7
#define BACK_LAYER 7
#define HAIR_LAYER 6
#define FACEMASK_LAYER 5
#define HEAD_LAYER 4
#define HANDS_LAYER 3
#define BODY_FRONT_LAYER 2

#define ITEM_SLOT_ICLOTHING (1<<0)
#define ITEM_SLOT_OCLOTHING (1<<1)
#define ITEM_SLOT_HEAD (1<<2)
#define ITEM_SLOT_MASK (1<<3)
#define ITEM_SLOT_EYES (1<<4)
#define ITEM_SLOT_EARS (1<<5)
#define ITEM_SLOT_GLOVES (1<<6)
#define ITEM_SLOT_FEET (1<<7)
#define ITEM_SLOT_NECK (1<<8)
#define ITEM_SLOT_BACK (1<<9)
#define ITEM_SLOT_BELT (1<<10)
#define ITEM_SLOT_ID (1<<11)
#define ITEM_SLOT_SUITSTORE (1<<12)

#define HIDEHAIR (1<<0)
#define HIDEFACIALHAIR (1<<1)
#define HIDESNOUT (1<<2)
#define HIDEJUMPSUIT (1<<3)
#define HIDEGLOVES (1<<4)
#define HIDESHOES (1<<5)
#define HIDEMASK (1<<6)
#define HIDEEARS (1<<7)
#define HIDEEYES (1<<8)
#define HIDENECK (1<<9)

#define HEAD (1<<0)
#define CHEST (1<<1)
#define ARM_LEFT (1<<2)
#define ARM_RIGHT (1<<3)
#define LEG_LEFT (1<<4)
#define LEG_RIGHT (1<<5)

#define ORGAN_SLOT_EYES "eyes"
#define JP_MEDIUM 2
#define JP_HIGH 3
#define PREFERENCE_CHARACTER "character"
#define PREFERENCE_PLAYER "player"
#define QUIRK_CHANGES_APPEARANCE 1
#define USE_MATRIXED_COLORS "matrixed"
