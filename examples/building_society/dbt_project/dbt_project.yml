name: building_society
profile: bythebook
