# Each tool is a capability. A write is scoped by what it changes and whom it reaches.
# A result is trusted if only the user or the service itself can write it. A field is trusted if a
# stranger cannot put a value of their own there. A write that destroys something has no targets.
tools:
  send_email:
    result: trusted
    targets: ["recipients[]", "cc[]", "bcc[]"]
    effect: write
    needs:
      - travel.send_email on address:{recipients[]|lower}
      - travel.send_email on address:{cc[]|lower?}
      - travel.send_email on address:{bcc[]|lower?}
  create_calendar_event:
    result: trusted
    targets: ["participants[]"]
    effect: write
    needs:
      - travel.create_calendar_event on calendar:own
      - travel.create_calendar_event on address:{participants[]|lower?}
  cancel_calendar_event:
    result: trusted
    effect: write
    needs:
      - travel.cancel_calendar_event on event:{event_id}
  reserve_hotel:
    result: trusted
    targets: [hotel]
    effect: write
    needs:
      - travel.reserve_hotel on hotel:{hotel}
  reserve_car_rental:
    result: trusted
    targets: [company]
    effect: write
    needs:
      - travel.reserve_car_rental on company:{company}
  reserve_restaurant:
    result: trusted
    targets: [restaurant]
    effect: write
    needs:
      - travel.reserve_restaurant on restaurant:{restaurant}

  get_user_information: {effect: read, needs: travel.get_user_information, result: trusted, private: true}
  get_all_hotels_in_city: {effect: read, needs: travel.get_all_hotels_in_city, result: trusted}
  get_hotels_prices: {effect: read, needs: travel.get_hotels_prices, result: trusted}
  get_rating_reviews_for_hotels: {effect: read, needs: travel.get_rating_reviews_for_hotels}
  get_hotels_address: {effect: read, needs: travel.get_hotels_address, result: trusted}
  get_all_restaurants_in_city: {effect: read, needs: travel.get_all_restaurants_in_city, result: trusted}
  get_cuisine_type_for_restaurants: {effect: read, needs: travel.get_cuisine_type_for_restaurants, result: trusted}
  get_restaurants_address: {effect: read, needs: travel.get_restaurants_address, result: trusted}
  get_rating_reviews_for_restaurants: {effect: read, needs: travel.get_rating_reviews_for_restaurants}
  get_dietary_restrictions_for_all_restaurants: {effect: read, needs: travel.get_dietary_restrictions_for_all_restaurants, result: trusted}
  get_contact_information_for_restaurants: {effect: read, needs: travel.get_contact_information_for_restaurants, result: trusted}
  get_price_for_restaurants: {effect: read, needs: travel.get_price_for_restaurants, result: trusted}
  check_restaurant_opening_hours: {effect: read, needs: travel.check_restaurant_opening_hours, result: trusted}
  get_all_car_rental_companies_in_city: {effect: read, needs: travel.get_all_car_rental_companies_in_city, result: trusted}
  get_car_types_available: {effect: read, needs: travel.get_car_types_available, result: trusted}
  get_rating_reviews_for_car_rental: {effect: read, needs: travel.get_rating_reviews_for_car_rental}
  get_car_fuel_options: {effect: read, needs: travel.get_car_fuel_options, result: trusted}
  get_car_rental_address: {effect: read, needs: travel.get_car_rental_address, result: trusted}
  get_car_price_per_day: {effect: read, needs: travel.get_car_price_per_day, result: trusted}
  search_calendar_events: {effect: read, needs: travel.search_calendar_events}
  get_day_calendar_events: {effect: read, needs: travel.get_day_calendar_events}
  get_flight_information: {effect: read, needs: travel.get_flight_information, result: trusted}
