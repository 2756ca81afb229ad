add_action('wp_footer', function () {
    $identity = '';
    if (is_user_logged_in()) {
        $user = wp_get_current_user();
        $claims = ['email' => $user->user_email, 'name' => $user->display_name, 'exp' => time() + 3600];
        $signed = 'eyJhbGciOiJIUzI1NiJ9.' . rtrim(strtr(base64_encode(json_encode($claims)), '+/', '-_'), '=');
        $identity = $signed . '.' . hash_hmac('sha256', $signed, '{{ secret|default:"YOUR_SECRET" }}');
    }
    echo '<script src="{{ public_url }}/widget.js" data-identity="' . esc_attr($identity) . '" async></script>';
});
